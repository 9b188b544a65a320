"""What a club writes down: situations and the rules it plays by."""
