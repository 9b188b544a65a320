"""The battle as its players see it: the board, the offers and the dials."""
