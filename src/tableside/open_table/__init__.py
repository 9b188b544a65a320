"""What games that are played on an open table share: setting up, making room, and the picture."""
