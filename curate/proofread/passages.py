"""Chooses what a model reads: what the record lacks, with what it takes to understand that."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

from curate.analysis.pairs.concepts import concept_numbers
from curate.analysis.proofreading.pieces import Piece
from curate.engine.collection import Collection
from curate.model.formats import PAGES
from curate.model.note import Note
from curate.proofread.doubts import Doubt, doubts

# In bytes. A page that is a little longer than a passage is still read whole.
_PASSAGE, _WHOLE_PAGE = 20_000, 24_000
# Entries from elsewhere may add this share to a passage, or else this many bytes. Only the start of each is shown.
_RELATED_SHARE, _LEAST_RELATED, LONGEST_RELATED = 0.2, 2000, 600
_MOST_NAMESAKES = 2
_LABEL = 10


class Selection(NamedTuple):
    """One passage. `shown` is in reading order, `asked` are those of it to check, and `related` are from elsewhere."""

    shown: list[Piece]
    asked: list[Piece]
    related: list[Piece] = []
    doubts: list[Doubt] = []


def selections(collection: Collection, is_due: Callable[[Piece], bool]) -> list[Selection]:
    """Only the chosen files are looked at, as nothing else may be sent."""
    collection.analyses.read(collection.files)
    files = [collection.recall.pieces_in(path) for path in collection.files]
    everything = [piece for pieces in files for piece in pieces]
    # Of equal texts, one is read for all.
    due = {id(piece) for piece in {piece.digest: piece for piece in reversed(everything) if is_due(piece)}.values()}
    if not due:
        return []
    related, doubted = _Related(collection, everything, due), doubts(collection)
    found = []
    for shown in _packed(_with_context(run, due) for pieces in files for run in _runs(pieces)):
        asked = [piece for piece in shown if id(piece) in due]
        own = list(dict.fromkeys(doubt for piece in asked for doubt in doubted.get(id(piece), ())))
        found.append(related.added(Selection(shown, asked, [], own)))
    return found


def _size(pieces: list[Piece]) -> int:
    return sum(piece.size + _LABEL for piece in pieces)


def _runs(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A file whole, or a long one in runs of about the same size."""
    total = _size(pieces)
    limit = total if total <= _WHOLE_PAGE else total / ceil(total / _PASSAGE)
    run: list[Piece] = []
    size = 0
    for piece in pieces:
        if run and (size >= limit or size + piece.size > _WHOLE_PAGE):
            yield run
            run, size = [], 0
        run.append(piece)
        size += piece.size + _LABEL
    yield run


def _with_context(run: list[Piece], due: set[int]) -> list[Piece]:
    """A section needs the rest of its page, but a card stands alone."""
    asked = [piece for piece in run if id(piece) in due]
    needs_page = any(piece.note.format in PAGES and piece.note.entry.kind not in ("card", "cloze") for piece in asked)
    return run if needs_page else asked


def _packed(runs: Iterator[list[Piece]]) -> Iterator[list[Piece]]:
    """Short pages share a passage, as each request repeats the instructions."""
    passage: list[Piece] = []
    size = 0
    for run in filter(None, runs):
        if passage and size + _size(run) > _PASSAGE:
            yield passage
            passage, size = [], 0
        passage += run
        size += _size(run)
    if passage:
        yield passage


class _Related:
    """Finds the entries on the same subject. A pair is shown once: with whichever of the two is read later."""

    def __init__(self, collection: Collection, pieces: list[Piece], due: set[int]) -> None:
        self._concepts = collection.judge.index.derive(concept_numbers)
        self._by_key: dict[object, list[Piece]] = defaultdict(list)
        self._remember([piece for piece in pieces if id(piece) not in due])

    def _keys(self, note: Note) -> list[object]:
        keys = note.keys
        names = (*keys.names, *keys.subjects) if keys.is_concept or note.concept else ()
        concept = [("concept", self._concepts[id(note)])] if id(note) in self._concepts else []
        return [] if note.is_stub else [*concept, *names, *keys.bands]

    def _remember(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            for key in self._keys(piece.note):
                if len(self._by_key[key]) < _MOST_NAMESAKES:
                    self._by_key[key].append(piece)

    def added(self, selection: Selection) -> Selection:
        """The selection with as many as fit, and without the doubts whose other side does not."""
        sides = [side for doubt in selection.doubts for side in doubt.pieces]
        alike = [other for each in selection.asked for key in self._keys(each.note) for other in self._by_key[key]]
        self._remember(selection.asked)
        room = max(_LEAST_RELATED, _RELATED_SHARE * _size(selection.asked))
        seen, related = set(map(id, selection.shown)), []
        for piece in (*alike, *sides):
            if id(piece) not in seen and (size := min(piece.size, LONGEST_RELATED) + _LABEL) <= room:
                seen.add(id(piece))
                related.append(piece)
                room -= size
        whole = [doubt for doubt in selection.doubts if seen.issuperset(map(id, doubt.pieces))]
        return selection._replace(related=related, doubts=whole)
