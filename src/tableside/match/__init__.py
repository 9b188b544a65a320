"""The one authority over a game in progress: who may do what, and what has been done."""
