"""Pairs each part of an entry with the pack concept that it speaks of."""

import re
from collections.abc import Iterator

from curate.model.note import Note
from curate.packs.knowledge import Knowledge
from curate.packs.library import Library
from curate.rules.prose import claims, opening_concepts, prose
from curate.text import lexicon
from curate.text.claims.reading import Text, asserted

_DEFINES = re.compile(r"(?: \([^()]{1,30}\))?(?: (?:is|are|means|measures|refers to)\b|:)")
_LONGEST = 3000


def statements(note: Note, library: Library) -> Iterator[tuple[Knowledge, Text]]:
    """The entry's opening for its own concept, then each sentence of the form `X is ...` for X."""
    if not note.may_be_english:
        return
    if note.concept and library.knowledge[note.concept].facts:
        yield library.knowledge[note.concept], claims(note, library, note.concept)
    text = prose(note)[:_LONGEST]
    if lexicon.pattern("claims.myths").search(note.term) or not _DEFINES.search(text):
        return
    for span in asserted(text):
        names, end = opening_concepts(text, span, library) if _DEFINES.search(text, *span) else ((), 0)
        if len(names) == 1 and names[0] != note.concept and _DEFINES.match(text, end):
            known = library.knowledge[names[0]]
            if known.facts and not known.cues:
                yield known, Text(text, [span], f"{known.name} {text[span.start : end]}")
