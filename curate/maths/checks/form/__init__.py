"""Faults that show in a formula's own form, and need no value."""

from curate.maths.checks.form import binders, operands, patterns, shapes
from curate.maths.explain import Verdict
from curate.maths.semantics.claim import Claim

_CHECKS = (binders.check, operands.check, operands.named_twice, patterns.check, shapes.check)


def check(claim: Claim) -> Verdict | None:
    return next(filter(None, (each(claim) for each in _CHECKS)), None)
