"""Bolt Action lists: other tools' files, pasted text, generic units and forces of our own."""
