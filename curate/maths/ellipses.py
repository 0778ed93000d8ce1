"""Sums written with dots: `1 + 2 + ... + n` has a last term, and `1 + x + x^2 + ...` is a power series."""

import re

from curate.maths.generic import Pair
from curate.maths.numeric.evaluate import CONSTANTS, World
from curate.maths.syntax.statement import Side, expression
from curate.maths.syntax.tree import Node, Unreadable, names, number, substitute, symbol, uses
from curate.maths.verdict import Verdict

_GAP = re.compile(r"\s*([+-])\s*(?:\.\.\.|…|⋯|\\[lc]?dots)\s*(?:\+(.+))?$", re.DOTALL)
_SMALL = (0.1, 0.01, 0.001)
_NOISE = 1e-12


def _cut(side: Side) -> tuple[Node, Node | None] | None:
    """The terms before the dots, and the one after them."""
    gap = _GAP.search(side.text)
    try:
        if gap is None or (gap[2] and gap[1] == "-"):
            return None
        start = expression(side.text[: gap.start()])[0]
        return (start, expression(gap[2])[0] if gap[2] else None) if start.op in ("add", "sub") else None
    except Unreadable:
        return None


def with_sum(side: Side) -> Side:
    """The side as a sum, where its last term gives the first ones when its counter is small."""
    start, last = _cut(side) or (None, None)
    if start is None or last is None or last.op in ("add", "sub") or "n" not in names(last):
        return side
    terms: list[Node] = []
    while start.op == "add":
        start, terms = start.args[0], [start.args[1], *terms]
    end, counter = symbol("n"), symbol("ι")
    for first in (0, 1, 2):
        try:
            pairs = (Pair(term, substitute(last, {end: number(at)})) for at, term in enumerate([start, *terms], first))
            if terms and all(pair.equal for pair in pairs):
                summed = Side(side.source, side.tokens, side.latex)
                summed.readings = [Node("sum", (counter, number(first), end, substitute(last, {end: counter})))]
                return summed
        except Unreadable:
            break
    return side


def power_series(left: Side, right: Side) -> Verdict | None:
    """Near zero, what the dots stand for must be smaller than the last term that is written."""
    start, last = _cut(right) or (None, None)
    if start is None or last is not None or not left.readings or start.args[0].op not in ("add", "sub"):
        return None
    letters = {*names(start), *names(left.readings[0])} - set(CONSTANTS)
    if len(letters) != 1 or uses(start, "call", "apply", "index") or uses(left.readings[0], "apply", "index"):
        return None
    letter = letters.pop()
    if any("." in literal for literal in names(start, "num")):
        return None
    if left.readings[0].op == "sym" or letter not in names(left.readings[0]):
        return None
    fits = []
    for function, x in ((function, x) for function in left.readings for x in _SMALL):
        world = World({**CONSTANTS, letter: x})
        value, total, term = (world.evaluate(node) for node in (function, start, start.args[1]))
        if not (isinstance(value, float) and isinstance(total, float) and isinstance(term, float)):
            return None
        # A series about another point, or in falling powers, has a last term that does not vanish here.
        if x == _SMALL[-1] and abs(term) > x / 10:
            return None
        if abs(term) > _NOISE:
            fits.append(abs(value - total) < abs(term) / 4)
    if any(fits):
        return Verdict("verified", "the series fits near zero")
    advice = "check the sign and the coefficient of each term"
    return Verdict("wrong", f"this is not the series of `{left.text}`", "step", right, advice=advice) if fits else None
