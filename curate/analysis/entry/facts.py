"""Pairs each part of an entry with the concept that it speaks of, among those of a team's own packs and notes."""

from collections.abc import Iterator

from curate.analysis.entry.prose import claims, prose
from curate.model.note import Note
from curate.model.patterns import lazy
from curate.packs.knowledge import Knowledge
from curate.packs.library import Library
from curate.text import lexicon
from curate.text.statements.sentences import asserted
from curate.text.statements.statement import Statement, statements
from curate.text.terms import asked_about

_LEAD_IN = lazy(r"(?i)[\W\d_]*(?:(?:an?|the|each|every)\s+)?")


def spoken_of(note: Note, library: Library) -> Iterator[tuple[Knowledge, list[Statement]]]:
    """The opening of a card or a definition for its own concept, then each sentence that opens with another's name."""
    if not library.own or not note.may_be_english or lexicon.pattern("statements.myths").search(note.term):
        return
    named = [note.concept] if note.concept else library.named(asked_about(note.subject))
    own = library.own.get(named[0]) if note.owes_answer and len(named) == 1 else None
    if own:
        yield own, claims(note, own.name)
    text = prose(note)
    for span in asserted(text):
        lead_in = _LEAD_IN.match(text, *span)
        names, end = library.opening(text, lead_in.end() if lead_in else span.start, span.end)
        known = library.own.get(names[0]) if len(names) == 1 else None
        if known and known is not own and not known.cues:
            yield known, statements(text, [span], f"{known.name} {text[span.start : end]}")
