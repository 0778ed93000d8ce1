"""A folder per family and a module per rule. Modules with no `check` hold what a family's rules share."""
