"""A folder per family and a module per rule."""
