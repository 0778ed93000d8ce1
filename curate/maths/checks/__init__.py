"""The questions that are asked of a claim."""
