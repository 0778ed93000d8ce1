"""What the names in a tree stand for."""
