"""Works out what the rules need to know about one entry."""

from curate.model.entry import Entry
from curate.model.note import Note
from curate.rules.context import Context
from curate.rules.formula.judge import judge
from curate.text.terms import is_generic, topic


def study(path: str, number: int, entry: Entry, context: Context) -> Note:
    subject = _subject(entry)
    return Note(path, number, entry, subject, topic(subject).key, tuple(judge(entry, subject, context.library)))


def _subject(entry: Entry) -> str:
    term = entry.term.text
    owner = next((parent for parent in reversed(entry.parents) if not is_generic(parent)), None)
    return f"{owner} {term}" if owner and is_generic(term) else term
