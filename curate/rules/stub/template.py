from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import WRITE_IT
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text import lexicon
from curate.text.words import words

# With a capital, unlike the `else:` of a program.
_LABEL = lazy(r"(?m)^\W*[A-Z][\w ]{0,20}:")


@rule(
    "stub/template", "error", bad="## Epoch\n\n{{definition}}\n", good="## Epoch\n\nOne pass over the training set.\n"
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An answer is a template that was never filled in.

    Examples are `{{definition}}`, `[insert answer here]`, lorem ipsum, and labels with nothing after them.
    """
    body = note.entry.body
    if len(body.text) > 600 or any(body.of_kind("code", "block", "maths", "image")):
        return
    slots = lexicon.expression("stubs.templates")
    # Most answers open with a word of their own, which settles it.
    if body.text[:1].isalpha() and ":" not in body.text and not slots.match(body.text):
        return
    rest, found = slots.subn("", body.text)
    rest, labels = _LABEL.subn("", rest) if ":" in rest else (rest, 0)
    if (found or labels > 1) and not words(rest) and not note.entry.has_children and not note.is_literal:
        yield Problem(note.in_body(), Basis.TEXT, f"“{note.term}” is an unfilled template", help=WRITE_IT)
