"""Which note in Anki each entry is."""
