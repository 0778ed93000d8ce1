from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import ending
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text import lexicon

_UNWRITTEN = lazy(r"\s*|[^=]*\w[^=]*=\s*")


@rule(
    "stub/missing-formula",
    "warning",
    bad="## Softplus\n\nIt is defined as:\n",
    good="## Softplus\n\nIt is defined as:\n\n$$\\log(1 + e^x)$$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A formula is announced, and none follows, or it stops at its equals sign.

    Formulas are often lost when text is pasted, as they were pictures.
    """
    line, start = ending(note)
    body = note.entry.body
    for last in (each for each in body.regions[-1:] if each.kind == "maths" and each.end == len(body.text)):
        if note.owes_answer and _UNWRITTEN.fullmatch(body.text, *last.inner):
            yield Problem(
                note.in_body(last.start), Basis.TEXT, f"“{note.term}” has an unfinished formula", help="finish it"
            )
    found = lexicon.expression("stubs.announcing").search(line[-60:])
    is_noun = found and found[0].lower().startswith(("formula", "equation")) and not found[0].endswith((":", "is"))
    if found and not is_noun and len(line) > 2 and not (found[0] == "=" and note.is_literal):
        yield Problem(
            note.in_body(start),
            Basis.OPEN_PROMISE,
            f"“{note.term}” announces a formula that is missing",
            help="add the formula",
        )
