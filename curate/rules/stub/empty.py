from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import WRITE_IT, is_blank
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "stub/empty",
    "error",
    bad="## Epoch\n\n## Batch\n\nThe examples behind one update.\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An entry has a term and nothing else, or only blank HTML and empty bullets.

    A heading that only holds other headings is fine, and so is one that is the page's title, a link, a task, a
    sentence or a formula, or a slot of a template such as `Links`.
    """
    entry = note.entry
    is_leaf = note.owes_answer or entry.kind in ("section", "heading")
    if is_leaf and is_blank(note) and not (entry.has_children or "see_also" in entry.fields):
        message = f"“{note.term}” has no {'definition' if note.owes_answer else 'text'}"
        yield Problem(note.at_term(), _basis(note), message, help=WRITE_IT)


def _basis(note: Note) -> Basis:
    if note.is_label and not (note.entry.is_marked or note.concept):
        return Basis.LABEL
    # Where headings have lost their levels, an empty one may have held the next; a named concept seldom does.
    if (note.runs_on and note.basis is Basis.SECTION) or (note.entry.kind == "heading" and not note.concept):
        return Basis.DIVIDER
    if note.basis is Basis.PAGE and not note.entry.body.text:
        return Basis.PHRASE if note.is_phrase else Basis.TITLE
    return note.basis
