"""Finds each use of a word whose correction outweighs the doubt in its place."""

from collections.abc import Iterator
from typing import NamedTuple

from curate.analysis.pairs.index import Index
from curate.analysis.spelling import recorded
from curate.analysis.spelling.words import strangeness, uses
from curate.model.basis import Basis
from curate.model.finding import Place
from curate.text.words import words


class Typo(NamedTuple):
    place: Place
    written: str
    right: str
    is_safe: bool
    basis: Basis


def typos(index: Index) -> Iterator[Typo]:
    accepted = index.context.accepted_words
    shown = {path: each for path, each in index.analyses.items() if path in index.reported}
    suspects = {word: near for file in shown.values() for word, near in file.near.items() if word not in accepted}
    if not suspects:
        return
    records = recorded.ahead(suspects)
    # These are slow to import, and that is done while `typos` runs.
    from curate.analysis.spelling.corrections import Corrector
    from curate.analysis.spelling.safety import is_safe

    counts = index.whole.vocabulary.counts
    corrections = Corrector(index.whole.vocabulary, index.context.library.vocabulary).corrections(suspects, records())
    slips = {path: own for path, file in shown.items() if (own := file.near.keys() & corrections.keys())}
    doubts = {path: strangeness(shown[path].vocabulary, shown[path].near) for path in slips}
    for note in (note for note in index.reported_notes if note.path in doubts):
        for written, span, doubt in uses(note, slips[note.path]):
            right, odds, is_certain, basis = corrections[written.lower()]
            # In a vocabulary, the other side of the card shows it to be a word of another language.
            is_cognate = note.is_literal and right in words(f"{note.term} {note.entry.body.text}")
            if odds > doubt + doubts[note.path] and not is_cognate:
                # A word that the notes use more often than its correction may be their own term.
                is_stray = counts.get(written, 0) <= max(1, counts.get(right, 0))
                source = index.analyses[note.path].document.text
                safe = is_certain and is_stray and is_safe(note, source, span, written, right)
                right = right.capitalize() if written[0].isupper() else right
                yield Typo(note.at(span), written, right, safe, basis)
