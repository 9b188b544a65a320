"""What a game must supply, and how installed games are found."""
