"""Hexes and the lines between them. Knows no game."""
