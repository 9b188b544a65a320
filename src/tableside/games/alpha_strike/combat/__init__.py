"""Attacks, from the target number to the last critical hit."""
