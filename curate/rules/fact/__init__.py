"""Statements that a pack contradicts."""
