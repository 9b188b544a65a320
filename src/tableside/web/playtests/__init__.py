"""Playtests from the browser."""
