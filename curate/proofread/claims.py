"""Tests what a model says of a passage against the notes, and makes the record's rows of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from curate.analysis.proofreading.pieces import Piece
from curate.analysis.proofreading.quotes import change, occurrences
from curate.analysis.proofreading.recall import Quoted
from curate.model.passage import Span
from curate.model.proofreading import ModelClaim, RecordRow, Witness
from curate.proofread.reply import Answer, Fault
from curate.proofread.request import Manifest

_LONGEST_QUOTE, _LONGEST_REASON = 4000, 500


class _Found(NamedTuple):
    label: str
    piece: Piece
    spans: list[Span]

    @property
    def first(self) -> Quoted:
        return Quoted(self.piece, self.spans[0])


class Claims:
    """The claims of one answer, by the label of their piece. `pieces` are the notes as they are now, by digest.

    `lost` counts the claims that cannot be placed, such as those with an invented quote, and `changed` the pieces that
    were edited after the request.
    """

    def __init__(self, answer: Answer, manifest: Manifest, pieces: Mapping[str, Piece]) -> None:
        self._manifest, self._opinions = manifest, answer.opinions
        labelled = manifest.asked | manifest.context
        self.pieces = {label: pieces[digest] for label, digest in labelled.items() if digest in pieces}
        self._gone = labelled.keys() - self.pieces.keys()
        self.changed = len(self._gone & manifest.asked.keys())
        self.by_label: dict[str, list[ModelClaim]] = defaultdict(list)
        self.lost = 0
        # The pieces that may hold a mistake whose claim was lost.
        self._in_doubt: set[str] = set()
        self._is_all_in_doubt = False
        for fault in answer.faults:
            if not (fault and self._take(fault)):
                self._lose(fault)

    def _lose(self, fault: Fault | None) -> None:
        label, witness = (str(fault.entry), str(fault.witness_entry)) if fault else ("", "")
        self.lost += label not in self._gone and witness not in self._gone
        self._in_doubt |= {label, witness}
        self._is_all_in_doubt |= label not in self.pieces and label not in self._gone

    def _find(self, quote: str, label: str | int | None) -> _Found | None:
        """In the entry that is named or, with none, in the only one that has it."""
        asked, context = self._manifest.asked, self._manifest.context
        for labels in ([str(label)],) if label not in (None, "") else (asked, context):
            held = ((each, self.pieces[each]) for each in labels if each in self.pieces)
            found = [_Found(each, piece, spans) for each, piece in held if (spans := occurrences(quote, piece.text))]
            if found:
                return found[0] if len(found) == 1 else None
        return None

    def _take(self, fault: Fault) -> bool:
        correction = (fault.correction or "").strip()
        if max(map(len, (fault.quote, correction, fault.witness or ""))) > _LONGEST_QUOTE:
            return False
        at = self._find(fault.quote, fault.entry)
        witness = self._find(fault.witness, fault.witness_entry) if fault.witness else None
        if at is None or (fault.witness and witness is None):
            return False
        family = fault.family
        if witness and witness.piece.note is at.piece.note and family in ("conflict", "duplicate"):
            # These are about two entries. One that contradicts itself has a wrong fact.
            family, witness = ("fact", witness) if family == "conflict" else (family, None)
        claim = ModelClaim(
            quote=at.first.text,
            family=family,
            sure=fault.sure,
            why=" ".join(fault.why.split())[:_LONGEST_REASON],
            correction=correction if family != "duplicate" and change(at.piece.text, at.spans[0], correction) else "",
            witness=witness and witness_of(witness.first),
            ambiguous=len(at.spans) > 1,
        )
        self.by_label[at.label].append(claim)
        return True

    def readings(self, model: str, forced: bool) -> Iterator[tuple[Piece, RecordRow]]:
        """A reading is only partial where a claim on the piece was lost, or the piece was only shown as context."""
        opinions: dict[str, dict[str, bool]] = defaultdict(dict)
        for label, (digest, identity) in self._manifest.doubts.items():
            if label in self._opinions:
                opinions[digest][identity] = self._opinions[label]
        for label, piece in self.pieces.items():
            is_partial = self._is_all_in_doubt or label in self._in_doubt or label not in self._manifest.asked
            claims = tuple(self.by_label[label])
            row = RecordRow(piece.note.path, piece.term_digest, piece.digest, model, claims, opinions[piece.digest])
            if claims or row.opinions or not is_partial:
                yield piece, replace(row, partial=is_partial, forced=forced)


def witness_of(quoted: Quoted) -> Witness:
    return Witness(quoted.piece.note.path, quoted.piece.term_digest, quoted.piece.digest, quoted.text)
