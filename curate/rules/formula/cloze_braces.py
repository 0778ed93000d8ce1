from collections.abc import Iterator

from curate.analysis.context import Context
from curate.model.basis import Basis
from curate.model.finding import Fix, Problem
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.rule import rule


@rule(
    "formula/cloze-braces",
    "warning",
    bad="START\nCloze\nThe bell curve falls as {{c1::\\(e^{-x^{2}}\\)}}.\nEND\n",
    good="START\nCloze\nThe bell curve falls as {{c1::\\(e^{-x^{2} }\\)}}.\nEND\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """Two closing braces in a formula end an Anki cloze early.

    The rest of the formula then shows on the front of the card. A space between the braces changes nothing in LaTeX.
    Outside maths it may, as in a template's `{{ name }}`, so there the fix is left to a review.
    """
    body = note.entry.body
    for braces in note.entry.early_ends:
        at = body.index(braces.start)
        is_maths = at is not None and any(region.start <= at < region.end for region in body.of_kind("maths"))
        fix = Fix(braces, "} " * (braces.end - braces.start), safe=is_maths, guess=not is_maths)
        place, spaced = note.at(Span(braces.start, braces.end + 1)), fix.replacement + "}"
        yield Problem(
            place, Basis.MARKUP, "this `}}` ends the cloze early", help=f"write `{spaced}`", expected=spaced, fix=fix
        )
