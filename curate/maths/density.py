"""Checks that a density integrates to one over the range given beside it."""

import math

from curate.maths.generic import Pair, quantities
from curate.maths.numeric.matrix import scalar
from curate.maths.syntax.render import figure
from curate.maths.syntax.statement import Statement, statements
from curate.maths.syntax.tree import ONE, Node, Unreadable, head, number, uses
from curate.maths.verdict import Verdict

_INFINITY = number("inf")


def check(statement: Statement, siblings: list[Statement], tail: str) -> Verdict | None:
    """`siblings` share the statement's delimiters; `tail` is the prose after it."""
    left, right = statement.sides[0].readings[0], statement.sides[1]
    if left.op != "apply" or len(left.args) != 2 or head(left).name not in ("f", "p") or uses(left, "prime"):
        return None
    beside = [*siblings, *statements(tail.lstrip(", ").removeprefix("for").removeprefix("on"), latex=False)]
    ranges = [found for other in beside if (found := _range(other, left.args[1]))]
    try:
        pairs = [Pair(Node("integral", (left.args[1], *ranges[0], body)), ONE) for body in right.readings if ranges]
    except Unreadable:
        return None
    # Several ranges mean several pieces, and a letter may be a constant that is yet to be found.
    if len(ranges) != 1 or sum(bool(other.relations[:1] == ["="]) for other in siblings) > 1:
        return None
    if any(pair.equal for pair in pairs):
        return Verdict("verified", "it integrates to 1")
    if any(pair.equal is None or quantities(pair.left) for pair in pairs):
        return None
    total = scalar(pairs[0].outcomes[0][1])
    is_rounded = math.isclose(total, 1, rel_tol=0.01)
    return (
        None if is_rounded else Verdict("wrong", f"this density integrates to {figure(total)}, not 1", "density", right)
    )


def _range(statement: Statement, variable: Node) -> tuple[Node, Node] | None:
    sides = [side.readings[0] for side in statement.sides if side.readings]
    relations = set(statement.relations)
    if len(sides) != len(statement.sides) or variable not in sides or not relations:
        return None
    if len(sides) == 3 and sides[1] == variable and relations <= {"<", "≤"}:
        return sides[0], sides[2]
    if len(sides) == 2 and sides[0] == variable and relations <= {">", "≥"}:
        return sides[1], _INFINITY
    if len(sides) == 2 and relations == {"∈"} and sides[1].op == "list" and sides[1].name in "[(":
        return (sides[1].args[0], sides[1].args[1]) if len(sides[1].args) == 2 else None
    return None
