"""Formulas that are wrong, or badly written."""
