"""A referee for tabletop wargames that knows a club's house rules."""
