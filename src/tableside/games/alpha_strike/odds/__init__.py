"""Setting up a battle for odds: from a situation file, or in the calculator."""
