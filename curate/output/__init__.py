"""Findings and entries, in each format that people and machines read."""
