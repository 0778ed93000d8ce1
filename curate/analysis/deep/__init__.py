"""What only the models of `--deep` can tell."""
