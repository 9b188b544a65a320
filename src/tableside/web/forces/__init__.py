"""The club's saved forces and unit libraries."""
