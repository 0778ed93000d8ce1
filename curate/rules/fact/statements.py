"""Pairs each part of an entry with the pack concept that it speaks of."""

import re
from collections.abc import Iterator

from curate.model.note import Note
from curate.model.passage import Span
from curate.packs.knowledge import Knowledge
from curate.packs.library import Library
from curate.rules.prose import claims, opening_concepts, prose
from curate.text import lexicon
from curate.text.claims.reading import Text, asserted, sentences

_DEFINES = re.compile(r"(?: \([^()]{1,30}\))?(?: (?:is|are|means|measures|refers to)\b|:)")
_LONGEST = 3000


def statements(note: Note, library: Library) -> Iterator[tuple[Knowledge, Text]]:
    """The entry's opening for its own concept, then each sentence of the form `X is ...` for X."""
    if not note.may_be_english:
        return
    if note.concept and library.knowledge[note.concept].facts:
        yield library.knowledge[note.concept], claims(note, library, note.concept)
    text = prose(note)[:_LONGEST]
    found = [(known, span, end) for span in _defining(text) for known, end in _defined(text, span, note, library)]
    if found and not lexicon.pattern("claims.myths").search(note.term):
        stood_by = asserted(text)
        for known, span, end in found:
            if span in stood_by:
                yield known, Text(text, [span], f"{known.name} {text[span.start : end]}")


def _defining(text: str) -> list[Span]:
    return [span for span in sentences(text) if _DEFINES.search(text, *span)] if _DEFINES.search(text) else []


def _defined(text: str, span: Span, note: Note, library: Library) -> Iterator[tuple[Knowledge, int]]:
    """The other concept that a sentence defines, and the offset after its name."""
    names, end = opening_concepts(text, span, library)
    if len(names) == 1 and names[0] != note.concept and _DEFINES.match(text, end):
        known = library.knowledge[names[0]]
        if known.facts and not known.cues:
            yield known, end
