"""What units carry and leave on the table: mines, sensors, smoke, lights, cargo, riders."""
