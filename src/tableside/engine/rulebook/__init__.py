"""A game as one club plays it, and the actions and tables that run by it."""
