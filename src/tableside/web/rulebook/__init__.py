"""The club's rulebook on the web: its history, its form, and merging its edits."""
