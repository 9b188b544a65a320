"""A game in progress: its seats, its open actions, its log, and undo."""
