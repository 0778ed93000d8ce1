"""Entries that are not written yet."""
