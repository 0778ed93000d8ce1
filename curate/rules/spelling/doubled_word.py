from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.spelling.doubles import doubles, is_small
from curate.model.basis import Basis
from curate.model.finding import Fix, Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "spelling/doubled-word",
    "warning",
    bad="## Delta\n\nLand that forms at the the mouth of a river.\n",
    good="## Delta\n\nLand at a mouth where the river had had room to spread.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A word is typed twice in a row.

    Only English sentences are checked. Words that grammar or idiom may double, such as "that that", are left alone, and
    so are names, table cells, and an answer that starts with its term.
    """
    for word, span in doubles(note):
        yield Problem(
            note.at(span),
            Basis.SMALL_WORD if is_small(word) else Basis.TEXT,
            f"“{word}” is typed twice",
            help="remove one, or correct it to the word that was meant",
            expected=word,
            fix=Fix(span, word, safe=False, guess=True),
        )
