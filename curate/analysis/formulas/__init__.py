"""Finds each formula of an entry, and gives it a verdict."""
