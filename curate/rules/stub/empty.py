from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.rules.context import Context


@rule(
    "stub/empty",
    "error",
    bad="## Epoch\n\n## Batch\n\nThe examples behind one update.\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An entry has a term and nothing else.

    A heading that only holds other headings is fine, and so is an answer that is a picture, code or a formula.
    """
    if note.entry.shape in ("card", "section") and not note.entry.body.masked(fill="x").strip():
        yield Problem(note.at_term(), f"“{note.term}” has no definition", help="write it, or delete the entry")
