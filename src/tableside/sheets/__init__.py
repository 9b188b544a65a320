"""Printed references and unit cards, made from what the referee runs on. Knows no game."""
