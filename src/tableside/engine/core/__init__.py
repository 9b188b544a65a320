"""Values, dice, questions, rules and the table that they ask. It knows no rulebook or game."""
