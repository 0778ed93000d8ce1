from collections.abc import Iterator

from curate.analysis.context import Context
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "stub/draft",
    "info",
    bad="---\nstatus: draft\n---\n# Epoch\n\ntbd\n",
    good="---\nstatus: reviewed\n---\n# Epoch\n\nOne pass over the training set.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An entry is marked as a draft.

    Mark it with `status: draft`, the tag `draft`, or `(draft)` in its term. It counts as incomplete, and whatever else
    is found in it is only a suggestion, unless it repeats or contradicts an approved entry.
    """
    if note.is_draft and note.is_entry:
        yield Problem(note.at_term(), Basis.TEXT, f"“{note.term}” is a draft", help="finish it, and remove the mark")
