"""Thousands of battles with and without a house rule. Knows no game."""
