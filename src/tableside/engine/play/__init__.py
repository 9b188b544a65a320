"""Playing an action with people at the table, and saving the battle that results."""
