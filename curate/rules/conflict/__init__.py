"""Two entries that cannot both be right."""
