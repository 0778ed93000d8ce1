from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.entry.answer import short_prose
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.model.rule import rule
from curate.text import lexicon
from curate.text.terms import names_it, topic
from curate.text.words import content, words

# With a sign in it, a term is an expression, and a part of it may be its value.
_SIGNS = lazy(r"[^\w\s.,;:?!'’\"“”()*-]")


@rule(
    "stub/repeats-term",
    "warning",
    bad="## Weight decay\n\nIt is weight decay.\n",
    good="## Weight decay\n\nShrinks every weight a little at each step.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An answer only repeats its term.

    A single word that is the same on both sides of a card may be a translation, and is left alone.
    """
    text = short_prose(note)
    if (
        not text
        or note.entry.kind in ("cloze", "container")
        or note.entry.has_children
        or not note.may_be_english
        or _SIGNS.search(text + note.term)
    ):
        return
    said, asked = set(content(text)), content(topic(note.term).name)
    if not (0 < len(asked) < 6 and names_it(text, note.term)):
        return
    is_word_pair = len(words(text)) == len(words(note.term)) == 1 and note.entry.kind == "card" and not note.concept
    idle = lexicon.phrases("terms.filler") | {"basically", "simply", "mean", "thing", "called", "definition"}
    if said <= idle.union(asked) and not is_word_pair and not note.is_literal:
        yield Problem(
            note.in_body(), note.basis, f"the answer only repeats “{note.term}”", help="say what it is in other words"
        )
