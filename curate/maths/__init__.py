"""Formulas as people write them: find, parse, evaluate and compare."""
