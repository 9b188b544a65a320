"""Assault's forces: cards typed in from the box, and a few invented ones."""
