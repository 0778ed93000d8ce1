"""A linter for what study notes, flashcards and glossaries mean. `docs/api.md` describes the names below."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from curate.api import Collection, CurateError, Finding, Note, Result, Scores, check, load

__all__ = ["Collection", "CurateError", "Finding", "Note", "Result", "Scores", "check", "load"]
__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    # On first use, so that importing one module of the package does not import them all.
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("curate.api"), name)
