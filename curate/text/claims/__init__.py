"""Compares what two texts say about one concept. Each module finds one kind of clash."""
