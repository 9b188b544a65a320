"""The games, each found through the `tableside.games` entry point."""
