"""The battle as its players see it: cards, offers and corrections."""
