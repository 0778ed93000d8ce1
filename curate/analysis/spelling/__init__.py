"""The words of the notes, and what a misspelt one was meant to be."""
