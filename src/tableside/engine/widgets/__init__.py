"""The values with which a game describes its board, maps and forms to any page."""
