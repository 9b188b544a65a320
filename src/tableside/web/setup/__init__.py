"""The first page, new games, and a game's seats, rules and lists."""
