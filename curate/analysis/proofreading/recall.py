"""What the record says of each entry as it is now."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from curate.analysis.proofreading.lineage import Lineage
from curate.analysis.proofreading.pieces import Piece, text_part
from curate.analysis.proofreading.quotes import is_between, is_whole, occurrences
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.proofreading import ModelClaim, RecordRow, Witness


class Quoted(NamedTuple):
    """A span of a piece's text."""

    piece: Piece
    span: Span

    @property
    def text(self) -> str:
        """As the note has it, which may differ from a model's quote in spacing."""
        return self.piece.text[slice(*self.span)]


class StandingClaim(NamedTuple):
    """A claim whose quote and witness are still in the notes."""

    claim: ModelClaim
    row: RecordRow
    at: Quoted
    witness: Quoted | None


class Recall(Lineage):
    """A piece that has only moved keeps its reading. An edited one keeps the claims whose words it has not touched."""

    def row_for(self, piece: Piece) -> RecordRow | None:
        return self.own(piece) or self.earlier(piece)

    def reading(self, piece: Piece) -> RecordRow | None:
        """The piece's own row, if that still says all there is. It does not once a claim's witness has changed."""
        row = self.own(piece)
        if row is None or row.partial or (row.claims and len(self.claims(piece)) < len(row.claims)):
            return None
        return row

    def reader(self, note: Note) -> str:
        """The model that proofread all of the entry as it is now, if one did that passed the exam."""
        model = ""
        for piece in self.pieces_of(note) if self.rows else ():
            if not (row := self.reading(piece)) or row.forced:
                return ""
            model = row.model
        return model

    def has_changed(self, note: Note) -> bool:
        """Whether it was read in an earlier form."""
        return bool(self.rows) and any(map(self.earlier, self.pieces_of(note)))

    def claims(self, piece: Piece) -> list[StandingClaim]:
        if not (row := self.row_for(piece)):
            return []
        found = []
        for claim in row.claims:
            spans = occurrences(claim.quote, piece.text)
            if text_part(row.piece) != text_part(piece.digest):
                # A draft answers a stub without touching its words.
                has_lapsed = claim.ambiguous or (claim.family == "stub" and piece.note.is_by_model)
                spans = [] if has_lapsed else [span for span in spans if is_between(span, claim.beside, piece.text)]
            witness = self._witness(claim.witness, row, piece) if spans and claim.witness else None
            if spans and (witness or not claim.witness):
                found.append(StandingClaim(claim, row, Quoted(piece, spans[0]), witness))
        return found

    def claims_in(self, paths: Iterable[str]) -> Iterator[StandingClaim]:
        claimed = {digest for digest, row in self.rows.items() if row.claims}
        for path in paths if claimed else ():
            for piece in self.pieces_in(path):
                if piece.digest in claimed or piece.digest not in self.rows:
                    yield from self.claims(piece)

    def _witness(self, witness: Witness, row: RecordRow, claimed: Piece) -> Quoted | None:
        if witness.piece == row.piece:
            candidates = [claimed]
        elif near := self.by_digest(claimed.note.path).get(witness.piece):
            candidates = [near]
        else:
            candidates = [each for each in self.find(witness.piece, witness.term, witness.file) if each is not claimed]
        for piece in candidates:
            is_same = text_part(piece.digest) == text_part(witness.piece)
            for span in occurrences(witness.quote, piece.text):
                if is_same or is_whole(span, piece.text):
                    return Quoted(piece, span)
        return None

    def files_met(self, paths: set[str]) -> set[str]:
        """The files that share a claim with these: those of their witnesses, and those that they are witnesses for."""
        witnessed = [(row, claim.witness) for row in self.rows.values() for claim in row.claims if claim.witness]
        if not witnessed:
            return set()
        terms = {piece.term_digest for path in paths for piece in self.pieces_in(path)}
        rows = (row for row, witness in witnessed if witness.term in terms)
        claiming = {piece.note.path for row in rows for piece in self.find(row.piece, row.term, row.file)}
        return claiming | {each.witness.piece.note.path for each in self.claims_in(paths | claiming) if each.witness}

    def opinion(self, note: Note, identity: str) -> tuple[str, bool] | None:
        """The model that gave a second opinion on a finding of this entry, and whether it agreed."""
        rows = (row for row in map(self.row_for, self.pieces_of(note)) if row and not row.forced)
        return next(((row.model, row.opinions[identity]) for row in rows if identity in row.opinions), None)
