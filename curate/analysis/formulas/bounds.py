"""Tail bounds such as Chebyshev's: the pack gives the right side of `P(... ≥ ...) ≤ ...` as an "upper bound"."""

from curate.analysis.formulas.headings import Heading
from curate.analysis.formulas.matching import Match, Surroundings, match
from curate.maths.syntax.statement import Side, Statement
from curate.maths.verdict import Verdict
from curate.packs.library import Library

_ASPECT = "upper bound"


def has_bound(term: Heading) -> bool:
    return any(_ASPECT in known.formula.of for known in term.formulas)


def match_bound(statement: Statement, around: Surroundings, library: Library) -> Match | None:
    left, right = statement.sides
    if not has_bound(around.term) or not _is_upper_tail(left):
        return None
    found = match(None, right, around, library)
    if found is None or _ASPECT not in found.formula.formula.of:
        return None
    if found.verdict.status == "verified" and statement.relations[0] in ("≥", ">"):
        reason = f"{found.formula.concept.name} bounds this probability from above"
        return found._replace(verdict=Verdict("wrong", reason, "wrong", right, advice="turn the inequality round"))
    return found


def _is_upper_tail(side: Side) -> bool:
    """The probability that something which is not a bare threshold is large."""
    node = side.readings[0] if side.readings else None
    if (
        node is None
        or node.op != "apply"
        or node.args[0].name not in ("P", "Pr")
        or node.args[-1].name not in ("≥", ">")
    ):
        return False
    quantity = node.args[-1].args[0]
    return quantity.op != "sym" or quantity.name.isupper()
