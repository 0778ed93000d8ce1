"""Turns a model's claims that still stand into problems."""

from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.proofreading.pieces import text_part
from curate.analysis.proofreading.quotes import change, occurrences, squeezed
from curate.analysis.proofreading.recall import Quoted, StandingClaim
from curate.model.basis import Basis
from curate.model.finding import Fix, Place, Problem
from curate.model.passage import Change, Span
from curate.model.proofreading import Family
from curate.readers.comments import comments

_MOST_PLACES = 5
_LABELS = {"conflict": "the other entry", "duplicate": "the other entry"}
_ADVICE = {
    "duplicate": "merge the entries",
    "conflict": "check which is right, and correct the other",
    "stub": "finish the answer",
}


def problems(index: Index, family: Family) -> Iterator[Problem]:
    return (_problem(each) for each in index.derive(_standing) if each.claim.family == family)


def _standing(index: Index) -> list[StandingClaim]:
    """Each fault once, though two readings may have reported it, or each side of a pair."""
    found: dict[object, StandingClaim] = {}
    for each in index.recall.claims_in(index.analyses):
        family = each.claim.family
        sides = (each.at, each.witness) if each.witness and family in _LABELS else (each.at,)
        places = (place(side) for side in sides)
        key = frozenset((at.path, at.entry, None if family == "duplicate" else at.span) for at in places)
        if not each.witness or each.witness.piece.note.path in index.analyses:
            found.setdefault((family, key), each)
    return list(found.values())


def place(quoted: Quoted, label: str = "") -> Place:
    """A quote from another field of a card has no place of its own, so it is shown at the term."""
    piece, (start, end) = quoted
    passage = piece.passage
    if start >= len(passage.text):
        return piece.note.at_term(label)
    return piece.note.at(passage.span(start, min(end, len(passage.text))), label)


def _problem(standing: StandingClaim) -> Problem:
    claim, row, at, witness = standing
    model = claim.model or row.model
    is_sure = claim.sure and not (claim.dispute or row.forced)
    proof = claim.proof if claim.proof and squeezed(claim.proof.formula) in squeezed(at.piece.text) else None
    edit = change(at.piece.text, at.span, claim.correction)
    _, *again = occurrences(claim.quote, at.piece.text) if claim.ambiguous else [at.span]
    evidence = [
        f"the note says {_shown(claim.quote)}",
        claim.witness and f"against {_shown(claim.witness.quote)}",
        again and f"the entry has this {len(again) + 1} times, and {model} did not say which it meant",
        proof and proof.counterexample,
        proof and "curate has verified the correction",
        claim.dispute,
        row.forced and f"{model} failed curate's exam",
        not claim.sure and f"{model} is not sure of this",
    ]
    return Problem(
        place(_from_faulty_line(at, edit) if edit else at),
        (Basis.MODEL_PROVED if proof else Basis.MODEL_SURE) if is_sure else Basis.MODEL_UNSURE,
        f"{model}: {claim.why}",
        tuple(line for line in evidence if line),
        f"write {_shown(claim.correction)}"
        if claim.correction
        else _ADVICE.get(claim.family, "check it against a source"),
        (place(witness, _LABELS.get(claim.family, "this shows it")),) if witness else (),
        expected=claim.correction,
        fix=_fix(standing, edit, is_sure) if edit and not claim.ambiguous else None,
        one_sided=claim.family not in _LABELS or bool(claim.correction),
        further=tuple(place(Quoted(at.piece, span), "or here") for span in again[:_MOST_PLACES]),
        model=model,
    )


def _from_faulty_line(quoted: Quoted, edit: Change) -> Quoted:
    """A quote may start some lines early, only so that it stands once."""
    piece, (start, end) = quoted
    fault = min(end - len(piece.text[edit[0] : end].lstrip()), edit[1] - 1)
    line = piece.text[max(start, piece.text.rfind("\n", 0, fault) + 1) : end].lstrip()
    return Quoted(piece, Span(end - len(line), end))


def _shown(text: str) -> str:
    is_bare_latex = "\\" in text and "`" not in text and not any(mark in text for mark in ("$", "\\(", "\\["))
    return f"`{text}`" if is_bare_latex else f"“{text}”"


def _fix(standing: StandingClaim, edit: Change, is_sure: bool) -> Fix | None:
    """None where the text has no place in the file, or a comment would go with it."""
    piece = standing.at.piece
    passage = piece.passage
    if edit[1] > len(passage.text) or not edit[2].replace("\n", "").isprintable():
        return None
    span = passage.span(*edit[:2])
    for side in (piece.note.entry.term, piece.note.entry.body):
        if any(span.start <= side.offset(comment.start) < span.end for comment in comments(side)):
            return None
    # An edited entry in another file may only be like the one that was read.
    is_same = standing.row.file == piece.note.path or text_part(standing.row.piece) == text_part(piece.digest)
    return Fix(span, edit[2], safe=False, guess=True, proposed=is_sure and is_same)
