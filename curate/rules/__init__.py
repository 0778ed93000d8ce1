"""A folder per family and a module per rule. Modules with no `RULE` hold what a family's rules share."""
