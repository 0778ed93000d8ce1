"""Makes the row that is stored for a piece, from a new reading and what the record has."""

from msgspec.structs import replace

from curate.analysis.proofreading.pieces import Piece, sketch, term_digest_of
from curate.analysis.proofreading.quotes import change, neighbours, occurrences
from curate.analysis.proofreading.recall import Recall
from curate.model.passage import Span
from curate.model.proofreading import ModelClaim, RecordRow
from curate.proofread.claims import witness_of


def merged(new: RecordRow, piece: Piece, recall: Recall) -> RecordRow:
    """No claim is lost to a partial reading, and nothing to a model that failed the exam."""
    old, is_own = recall.row_for(piece), recall.own(piece) is not None
    if old is None or (old.forced and not new.forced):
        return _finished(new, piece)
    if new.forced and not old.forced and (is_own or old.claims):
        return up_to_date(old, piece, recall) if is_own else old
    if not is_own and not new.partial:
        return _finished(new, piece)
    spans = [_span(claim, piece) for claim in new.claims]
    kept = [each.claim for each in recall.claims(piece) if not any(_overlap(each.at.span, span) for span in spans)]
    base = old if new.partial and recall.reading(piece) else new
    named = [*((claim, claim.model or old.model) for claim in kept), *((claim, new.model) for claim in new.claims)]
    claims = tuple(replace(claim, model="" if model == base.model else model) for claim, model in named)
    row = replace(new, model=base.model, partial=base.partial, claims=claims, opinions=old.opinions | new.opinions)
    return _finished(row, piece)


def up_to_date(row: RecordRow, piece: Piece, recall: Recall) -> RecordRow:
    """A piece's own row, with the places in which it and its witnesses now stand."""
    found = {each.claim: witness_of(each.witness) for each in recall.claims(piece) if each.witness}
    claims = tuple(replace(claim, witness=found.get(claim, claim.witness)) for claim in row.claims)
    file = row.file if piece.digest in recall.by_digest(row.file) else piece.note.path
    return replace(row, file=file, piece=piece.digest, claims=claims)


def _span(claim: ModelClaim, piece: Piece) -> Span:
    return occurrences(claim.quote, piece.text)[0]


def _overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end


def _finished(row: RecordRow, piece: Piece) -> RecordRow:
    """With what it takes to find its claims again once the piece is edited."""
    if not (row.claims or row.opinions):
        return row
    text, term = piece.text, piece.term.text
    spans = [_span(claim, piece) for claim in row.claims]
    claims, renamed = [], []
    for claim, span in zip(row.claims, spans, strict=True):
        others = [other for other in spans if other is not span]
        # Two characters reach the next word, across a space.
        edges = Span(span.start - 2, span.start), Span(span.end, span.end + 2)
        sides = zip(neighbours(span, text), edges, strict=True)
        before, after = (None if any(_overlap(edge, other) for other in others) else word for word, edge in sides)
        claims.append(replace(claim, beside=(before, after)))
        if (edit := change(text, span, claim.correction)) and edit[1] <= len(term):
            renamed.append(term_digest_of(term[: edit[0]] + edit[2] + term[edit[1] :]))
    return replace(row, claims=tuple(claims), sketch=sketch(piece), renamed=tuple(renamed))
