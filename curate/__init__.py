"""A linter for what study notes, flashcards and glossaries mean."""

__version__ = "0.1.0"
