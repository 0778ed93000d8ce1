"""The same thing entered twice."""
