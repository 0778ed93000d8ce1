"""Finds the record's row for each piece, though it has moved or been edited since."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from curate.analysis.proofreading.pieces import Piece, pieces, place_part, text_part, word_hashes
from curate.model.analysis import Analysis
from curate.model.formats import is_package
from curate.model.note import Note
from curate.model.proofreading import RecordRow

# A word that more of the edited pieces have than this tells none of them apart.
_MOST_COMPARED = 50


class Lineage:
    """A row passes to another piece only if its own is gone: one sentence may be true on a page and false on the next.

    Files are read only as they are needed. `looked_for` says whether each file that was asked about exists.
    """

    def __init__(self, rows: Iterable[RecordRow], analyses: Mapping[str, Analysis]) -> None:
        self.rows, self.analyses = {row.piece: row for row in rows if row.piece}, analyses
        self.looked_for: dict[str, bool] = {}
        self._pieces: dict[str, list[list[Piece]]] = {}
        self._digests: dict[str, dict[str, Piece]] = {}
        self._terms: dict[str, dict[str, list[Piece]]] = {}
        self._edits: dict[str, dict[str, RecordRow]] = {}

    def pieces_of(self, note: Note) -> list[Piece]:
        return self._by_note(note.path)[note.number]

    def pieces_in(self, path: str) -> list[Piece]:
        return [piece for each in self._by_note(path) for piece in each]

    def _by_note(self, path: str) -> list[list[Piece]]:
        if path not in self._pieces:
            self._pieces[path] = list(map(pieces, self.analyses[path].notes if path in self.analyses else ()))
        return self._pieces[path]

    def by_digest(self, path: str) -> dict[str, Piece]:
        if path not in self._digests:
            self._digests[path] = {piece.digest: piece for piece in reversed(self.pieces_in(path))}
        return self._digests[path]

    def is_gone(self, file: str) -> bool:
        if file not in self.analyses and file not in self.looked_for:
            self.looked_for[file] = os.path.exists(file)  # noqa: PTH110
        return file not in self.analyses and not self.looked_for[file]

    def own(self, piece: Piece) -> RecordRow | None:
        """The row of this very text: in this place, or in one that it has left."""
        if (row := self.rows.get(piece.digest)) or not self.rows:
            return row
        return next(filter(self._has_left, self._by_text.get(text_part(piece.digest), ())), None)

    def _has_left(self, row: RecordRow) -> bool:
        """A package is only one export of a deck, so the next may have its notes while it is still there."""
        if is_package(row.file) or self.is_gone(row.file):
            return True
        return row.file in self.analyses and row.piece not in self.by_digest(row.file)

    def earlier(self, piece: Piece) -> RecordRow | None:
        """For a piece with no row of its own, the row of what it was before an edit."""
        path = piece.note.path
        if path not in self._edits:
            self._edits[path] = self._edited_in(path) if self.rows else {}
        return self._edits[path].get(piece.digest)

    def _edited_in(self, path: str) -> dict[str, RecordRow]:
        """By the digest of each edited piece. It has kept its term, or has had that corrected."""
        own = {digest: self.own(piece) for digest, piece in self.by_digest(path).items()}
        unread = defaultdict(list)
        for piece in (piece for digest, piece in self.by_digest(path).items() if not own[digest]):
            unread[piece.term_digest].append(piece)
        taken = {row.piece for row in own.values() if row}
        found: dict[str, RecordRow] = {}
        for term, candidates in unread.items():
            near = self._by_term.get((term, path), ())
            rows = [row for row in (*near, *self._loose.get(term, ())) if row.piece not in taken]
            clean = (row for row in rows if not row.sketch)
            found |= dict(zip((piece.digest for piece in candidates), clean, strict=False))
            found |= _likest([row for row in rows if row.sketch], candidates)
        return found

    @cached_property
    def _by_text(self) -> dict[str, list[RecordRow]]:
        found = defaultdict(list)
        for digest, row in self.rows.items():
            found[text_part(digest)].append(row)
        return found

    @cached_property
    def _by_term(self) -> dict[tuple[str, str], list[RecordRow]]:
        found = defaultdict(list)
        for row in self.rows.values():
            for term in (row.term, *row.renamed):
                found[term, row.file].append(row)
        return found

    @cached_property
    def _loose(self) -> dict[str, list[RecordRow]]:
        """By term, the rows with claims whose file may now go by another name."""
        found = defaultdict(list)
        for row in (row for row in self.rows.values() if row.sketch and row.term):
            for term in (row.term, *row.renamed) if is_package(row.file) or self.is_gone(row.file) else ():
                found[term].append(row)
        return found

    def find(self, digest: str, term: str, file: str) -> list[Piece]:
        """What may have become of a piece: itself, or else those with its term."""
        if piece := self.by_digest(file).get(digest):
            return [piece]
        if near := self._with_term(file).get(term):
            return sorted(near, key=lambda piece: text_part(piece.digest) != text_part(digest))
        everywhere = [piece for path in self.analyses for piece in self._with_term(path).get(term, ())]
        moved = [piece for piece in everywhere if text_part(piece.digest) == text_part(digest)]
        return moved or (everywhere if term and self.is_gone(file) else [])

    def _with_term(self, path: str) -> dict[str, list[Piece]]:
        if path not in self._terms:
            self._terms[path] = defaultdict(list)
            for piece in self.pieces_in(path):
                self._terms[path][piece.term_digest].append(piece)
        return self._terms[path]


def _likest(rows: list[RecordRow], candidates: list[Piece]) -> dict[str, RecordRow]:
    """Gives each row to the piece that has the most of its sketch: at least half, and more than any other."""
    having = defaultdict(list)
    for piece in candidates if rows else ():
        for word in word_hashes(piece):
            having[word].append(piece.digest)
    found = {}
    for row in {row.piece: row for row in rows}.values():
        shared = Counter(digest for word in row.sketch for digest in having.get(word, ())[:_MOST_COMPARED])
        scores = [(count, place_part(digest) == place_part(row.piece), digest) for digest, count in shared.items()]
        best, *others = sorted(scores, reverse=True)[:2] or [(0, False, "")]
        if 2 * best[0] >= len(row.sketch) and all(other[:2] < best[:2] for other in others):
            found[best[2]] = row
    return found
