"""Faults in how the linter itself is directed."""
