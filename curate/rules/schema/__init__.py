"""Entries that do not fit the entry schema."""
