"""What bots need to play whole battles with nobody at the table. Knows no game."""
