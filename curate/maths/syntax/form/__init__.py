"""How LaTeX is written, apart from what it means."""
