from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import short_prose
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.text.words import words

_FEWEST_WORDS = 3


@rule("stub/thin", "info", bad="## Epoch\n\nData pass\n", good="## How many passes make an epoch?\n\nOne\n")
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A section has only a word or two under its heading.

    Cards and questions often have short answers, and are left alone.
    """
    text = short_prose(note)
    is_section = note.entry.kind in ("section", "heading", "definition") and not note.entry.has_children
    if (
        text
        and is_section
        and text.isascii()
        and len(words(text)) < _FEWEST_WORDS
        and not note.formulas
        and not note.is_literal
    ):
        yield Problem(note.in_body(), note.basis, f"“{note.term}” says very little", help="add a sentence")
