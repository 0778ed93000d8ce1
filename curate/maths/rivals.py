"""Compares two notes' formulas by treating one of them as the reference."""

from curate.maths.compare import Claim
from curate.maths.semantics.quantities import key, variables
from curate.maths.semantics.reference import Reference, Variable
from curate.maths.syntax.statement import statements
from curate.maths.syntax.tree import size


def disagreement(text: str, rival: str) -> str | None:
    """A counterexample, if both formulas tie the same quantities together and no reading makes them agree."""
    ours, theirs = _claim(text), _claim(rival)
    if ours is None or theirs is None:
        return None
    pairs = [(ours, reference) for reference in _references(theirs)]
    if any(claim.agrees(reference) for claim, reference in pairs + [(theirs, each) for each in _references(ours)]):
        return None
    for claim, reference in pairs:
        same_subject = not claim.left or not reference.left or claim.is_about(reference) or claim.rearranges(reference)
        mismatch = claim.mismatch(reference) if same_subject else None
        if mismatch and mismatch.recognised and mismatch.coverage == 1 and size(mismatch.written) > 1:
            return mismatch.counterexample.describe("the other gives")
    return None


def _claim(text: str) -> Claim | None:
    found = statements(text, latex="\\" in text)
    sides = found[0].sides if len(found) == 1 and "~" not in found[0].relations else []
    return Claim(sides[0].readings if len(sides) > 1 else [], sides[-1].readings) if 0 < len(sides) < 3 else None


def _references(claim: Claim) -> list[Reference]:
    if claim.left and not claim.subjects:
        return []
    left = [subject.origin for subject in claim.subjects]
    return [
        Reference(left, [form], {name: Variable(pinned=True) for name in variables(form)})
        for form in claim.expressions
        if variables(form) and not set(variables(form)) & set(map(key, left))
    ]
