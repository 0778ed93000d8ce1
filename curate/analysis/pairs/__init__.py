"""What entries have to do with each other: shared subjects, repeats, conflicts and links."""
