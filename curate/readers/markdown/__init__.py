"""Markdown in all the shapes that notes take. Notebooks, reStructuredText and Org are read through it."""
