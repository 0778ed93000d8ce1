import re
from collections.abc import Iterator

from curate.model.finding import Fix, Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.rules.context import Context


@rule(
    "formula/cloze-braces",
    "warning",
    bad="START\nCloze\nThe bell curve falls as {{c1::\\(e^{-x^{2}}\\)}}.\nEND\n",
    good="START\nCloze\nThe bell curve falls as {{c1::\\(e^{-x^{2} }\\)}}.\nEND\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """Two closing braces in a formula end an Anki cloze early.

    The rest of the formula then shows on the front of the card. A space between the braces changes nothing in LaTeX.
    """
    body = note.entry.body
    for braces in re.finditer(r"\}{2,}", body.text) if note.entry.blanks else ():
        span = body.span(*braces.span())
        if any(blank.start <= span.start and span.end <= blank.end for blank in note.entry.blanks):
            spaced = " ".join(braces[0])
            fix = Fix(span, spaced, safe=True)
            yield Problem(
                note.at(span), "this `}}` ends the cloze early", help=f"write `{spaced}`", expected=spaced, fix=fix
            )
