from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.stubs import WRITE_IT, is_literal
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule

_BULLETS = " \t\n-*+•>\u200b"


@rule(
    "stub/empty",
    "error",
    bad="## Epoch\n\n## Batch\n\nThe examples behind one update.\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An entry has a term and nothing else, or only blank HTML and empty bullets.

    A heading that only holds other headings is fine, and so is an answer that is a picture, code or a formula.
    """
    body = note.entry.body
    text = body.masked(fill="x").strip() if len(body.text) < 2000 else "x"
    is_blank = not text or (not text.strip(_BULLETS) and not is_literal(note) and ("\n" in text or text == "-"))
    # Where headings have lost their levels, an empty one may have held the next; a named concept seldom does.
    is_leaf = note.entry.kind in ("card", "section") or (note.entry.kind == "heading" and bool(note.concept))
    if is_blank and is_leaf and not note.entry.has_children:
        yield Problem(note.at_term(), f"“{note.term}” has no definition", help=WRITE_IT)
