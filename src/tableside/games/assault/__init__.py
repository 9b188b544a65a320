"""Assault: Red Horizon 41 and Sicily 43."""
