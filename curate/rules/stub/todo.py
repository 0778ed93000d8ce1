import re
from collections.abc import Iterator

from curate.analysis.context import Context
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text import lexicon

_TASK = lazy(r"(?m)^[ \t]*- TODO (?=[^\s:-])")
_ITEM = lazy(r"(?:(?<!\S)\d+[.)]|(?m:^)[ \t]*[-*+]) +\Z")


@rule(
    "stub/todo",
    "warning",
    bad="## Epoch\n\nOne pass over the training set. TODO: add an example\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A TODO or a `???` is left in a written entry.

    Code is not looked at, and neither is an entry whose term is about such markers.
    """
    leftovers, body = lexicon.expression("stubs.leftovers"), note.entry.body
    has_cue = any(map(body.text.lower().__contains__, lexicon.table("stubs")["leftover_cues"]))
    found = leftovers.search(body.masked(fill="x")) if has_cue else None
    if found and not lexicon.pattern("stubs.about_marks").search(note.term):
        message = f"“{note.term}” still has a note to self"
        yield Problem(note.in_body(*found.span()), _basis(found, note), message, help="do it, or remove the note")


def _basis(found: re.Match[str], note: Note) -> Basis:
    if "?" in found[0]:
        return Basis.BLANK_ITEM if _ITEM.search(found.string, 0, found.start()) else Basis.STRAY_MARK
    is_task = note.format == "markdown" and not found.re.search(_TASK.sub("", found.string))
    return Basis.TASK if is_task else Basis.MARKER
