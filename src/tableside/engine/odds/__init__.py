"""The chance of each outcome of some actions: exact where it can be, and otherwise sampled."""
