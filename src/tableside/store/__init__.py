"""Saved games, forces and rules, in one SQLite file."""
