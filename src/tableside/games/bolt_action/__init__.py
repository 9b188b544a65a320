"""Bolt Action, third edition."""
