from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule
from curate.rules.context import Context
from curate.text import lexicon
from curate.text.terms import is_question
from curate.text.words import words


@rule("stub/placeholder", "error", bad="## Epoch\n\ntbd\n", good="## Epoch\n\nOne pass over the training set.\n")
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An answer is only a placeholder, such as `tbd`, `t`, `…` or `??`.

    The entry looks finished in a list of terms and teaches nothing.
    """
    text = note.entry.body.masked(fill="0").strip()
    found = " ".join(words(text))
    is_letter = len(text) == 1 and text.isascii() and text.islower() and not is_question(note.term)
    if text and (not text.strip(".…?-_ \n") or is_letter or found in lexicon.phrases("stubs.placeholders")):
        yield Problem(note.in_body(), f"“{note.term}” has only a placeholder", help="write it, or delete the entry")
