"""Reference knowledge, kept as data in `data/`, and its loader."""
