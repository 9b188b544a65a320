"""House rules for Assault."""
