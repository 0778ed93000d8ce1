"""Finds the files, runs the rules, and decides what is shown and whether the gate passes."""
