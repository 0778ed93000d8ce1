"""Has the formula engine judge a claim's text before and after its correction."""

from msgspec.structs import replace

from curate.analysis.formulas.judge import judge
from curate.analysis.proofreading.pieces import Piece
from curate.analysis.proofreading.quotes import change, occurrences
from curate.maths.explain import counterexample
from curate.maths.semantics.pair import Pair
from curate.maths.semantics.scope import Scope
from curate.maths.syntax.macros import defined_in
from curate.maths.syntax.statement import statements
from curate.model.analysis import Analysis
from curate.model.formula import Checked
from curate.model.passage import Span
from curate.model.proofreading import ModelClaim, Proof
from curate.packs.library import Library
from curate.readers.regions import edited

# How many of the sections above are read again for their definitions.
_MOST_ABOVE = 30


def tested(claim: ModelClaim, piece: Piece, analysis: Analysis, library: Library) -> ModelClaim:
    """The claim with its proof, or with how the engine is at odds with it. Most claims get neither."""
    edit = change(piece.text, occurrences(claim.quote, piece.text)[0], claim.correction)
    if edit is None or claim.ambiguous or edit[1] > len(piece.passage.text):
        return claim
    span = piece.passage.span(*edit[:2])
    before = [each for each in piece.note.formulas if _overlaps(each, span)]
    if not before or not (part := piece.note.entry.body.part(span)):
        return claim
    reach = Span(span.start, max(span.end, span.start + len(edit[2])))
    after = [each for each in _judged_again(piece, (*part, edit[2]), analysis, library) if _overlaps(each, reach)]
    old, new = ({each.status for each in formulas} for formulas in (before, after))
    if old == {"verified"} and new != {"verified"}:
        return replace(claim, dispute="curate has verified the formula as it stands")
    if new & {"wrong", "malformed"} - old:
        return replace(claim, dispute="curate finds a fault in the correction")
    is_mended = new == {"verified"} and len(before) == len(after) == 1 and claim.family in ("formula", "fact")
    if is_mended and (evidence := _refutation(before[0], after[0], analysis.document.text)):
        return replace(claim, family="formula", proof=Proof(before[0].text, evidence))
    return claim


def _overlaps(checked: Checked, span: Span) -> bool:
    return checked.span.start < span.end and span.start < checked.span.end


def _judged_again(piece: Piece, edit: tuple[int, int, str], analysis: Analysis, library: Library) -> list[Checked]:
    note = piece.note
    above = analysis.notes[max(0, note.number - _MOST_ABOVE) : note.number]
    entries = [*(each.entry for each in above), replace(note.entry, body=edited(note.entry.body, [edit]))]
    subjects = [each.subject for each in (*above, note)]
    return judge(replace(analysis.document, entries=entries), subjects, library)[-1]


def _refutation(before: Checked, after: Checked, page: str) -> str:
    """Values that show the original to be wrong, given that its correction is right. Empty if there are none.

    Alone, the engine may not know that two sides were meant to be equal. The claim says so: where it changes one side
    of a verified equation, the old side is wrong wherever it differs from the new.
    """
    if before.status == "wrong":
        return before.counterexample or before.reason
    old, new = (
        [side for statement in statements(each.text, each.latex) for side in statement.sides]
        for each in (before, after)
    )
    changed = [(ours, theirs) for ours, theirs in zip(old, new, strict=False) if ours.text != theirs.text]
    if before.status in ("verified", "malformed") or len(old) != len(new) or len(changed) != 1:
        return ""
    scope = Scope(page, defined_in(page))
    pairs = [Pair(ours, theirs, scope) for ours in changed[0][0].readings for theirs in changed[0][1].readings]
    # With a new name, the claim may only be about what a thing is called.
    if not pairs or pairs[0].lost or any(pair.is_equal is not False or pair.has_tensors for pair in pairs):
        return ""
    return counterexample(pairs[0].round_worlds(), pairs[0].left, pairs[0].right, "the correction gives")
