"""What the names in a tree stand for."""

# In characters: how far what a page says of a name holds. No check tells two greater distances apart.
NEAR = 600
