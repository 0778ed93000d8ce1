"""What prose states, and whether two statements can both be right."""
