"""The battle as its players see it: cards, what is on offer, and what can be corrected."""
