from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import ending
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text import lexicon
from curate.text.terms import names_it

_FEWEST_WORDS = 4
_SHOWN = 25
_MEANS = lazy(r": | [=→] | [-=]> ")
_FINISHED = lazy(r"[^.]{2}[.?!]")
_CODE = ("if ", "elif ", "while ", "for ", "def ", "class ", "with ")
# After whole sentences, a last paragraph of two or three words.
_BEGUN = lazy(r"[.!?] *\n *\n([A-Z][a-z]+(?: [a-z]+){1,2})\Z")
# Where pasting has dropped a formula: a line that starts with a comma, or an item that ends in an article.
_HOLE = lazy(r"(?m)^, +\w|\(,,+\)|^([ \t]*[-*•] )[^\n]* (?:the|an) *(?=\n\1)")


@rule(
    "stub/cut-off",
    "warning",
    bad="## Epoch\n\nOne pass over the whole of the\n",
    good="## Baseline\n\nthe result that others are compared to\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An answer stops in the middle of a sentence, or has holes where its symbols were.

    A missing full stop is not enough, and a sentence may end in a preposition: the last word must be one that cannot
    end it.
    """
    body = note.entry.body
    line, start = ending(note)
    if not note.may_be_english or note.term.endswith(":") or note.entry.kind in ("cloze", "container"):
        return
    if basis := _break(line, note):
        tail = start + line.rfind(" ", 0, max(0, len(line) - _SHOWN)) + 1
        message = f"“{note.term}” stops in the middle of a sentence"
        yield Problem(note.in_body(tail), basis, message, help="finish the sentence")
    elif len(body.text) < 3000 and not body.regions and (hole := _HOLE.search(body.text)):
        message = f"something is missing from a sentence of “{note.term}”"
        yield Problem(note.in_body(*hole.span()), Basis.BROKEN_SENTENCE, message, help="restore what was lost")


def _break(line: str, note: Note) -> Basis | None:
    if line.endswith(":"):
        is_label = 1 < len(line.split()) < _FEWEST_WORDS and line[0].isalpha() and not line.startswith(_CODE)
        return Basis.OPEN_PROMISE if is_label or lexicon.expression("stubs.promising").search(line) else None
    # A gloss such as `within, less than` or `∈ → is in` is no sentence.
    parts = _MEANS.split(line)[-1].split(", ")
    if not _FINISHED.search(line[-3:]) and any(len(part.split()) >= _FEWEST_WORDS for part in parts):
        if lexicon.expression("stubs.unfinished").search(line[-80:]):
            return Basis.BROKEN_SENTENCE
        if note.entry.kind != "card" and lexicon.expression("stubs.leading_on").search(line[-80:]):
            return Basis.LOOSE_END
    begun = _BEGUN.search(note.entry.body.text[-60:]) if line else None
    return Basis.LOOSE_END if begun and names_it(begun[1], note.term) else None
