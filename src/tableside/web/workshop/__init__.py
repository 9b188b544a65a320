"""The workshop, where the club's rulebook is edited."""
