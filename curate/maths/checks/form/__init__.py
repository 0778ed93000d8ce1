"""Faults that show in a formula's own form, and need no value."""

from curate.maths.checks.form import binders, operands, patterns, shapes
from curate.maths.explain import Verdict
from curate.maths.semantics.claim import Claim


def check(claim: Claim) -> Verdict | None:
    return binders.check(claim) or operands.check(claim) or patterns.check(claim) or shapes.check(claim)
