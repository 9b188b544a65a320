"""Hex maps and open tables, and straight lines on them. Knows no game."""
