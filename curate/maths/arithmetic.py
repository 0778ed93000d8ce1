"""Checks sums in worked examples, allowing for rounding, percentages and units."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from curate.maths import huge
from curate.maths.numeric.evaluate import CONSTANTS, World
from curate.maths.numeric.matrix import Value, cells
from curate.maths.syntax.render import figure
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, names, number, rewrite, uses, walk
from curate.maths.verdict import Verdict, unchecked

_PLAIN = frozenset({"num", "neg", "percent", "degrees", "list"})
_CONVERSIONS = (
    8,
    12,
    24,
    60,
    3600,
    86400,
    365,
    180 / math.pi,
    *(1024**n for n in range(1, 5)),
    *(8 * 1024**n for n in range(1, 4)),
)
_ROUGHLY = 0.3
_NEARLY = 0.1
_ROUNDED_MIDWAY = 0.005


class _Reading(NamedTuple):
    node: Node
    value: Value
    slack: float


def is_constant(side: Side) -> bool:
    return any(_is_constant(node) for node in side.readings)


def _is_constant(node: Node) -> bool:
    return all(name in CONSTANTS for name in names(node)) and not uses(node, "apply", "index")


def without_unit(side: Side) -> Side | None:
    """`4.9 m/s^2` as 4.9, where a gap or upright type shows that the letters are a unit."""
    for at, token in enumerate(side.tokens[1:], 1):
        if token.kind in ("word", "name"):
            set_apart = token.start > side.tokens[at - 1].end or side.source.startswith(
                ("\\text", "\\mathrm"), token.start
            )
            only_units = all(later.kind not in "+(" for later in side.tokens[at:])
            is_figure = side.tokens[at - 1].kind in ("num", "}") and (set_apart or token.text in ("K", "M", "B", "k"))
            return Side(side.source, side.tokens[:at], side.latex) if is_figure and only_units else None
    return None


def check(left: Side, right: Side, approximate: bool, has_unit: bool) -> Verdict:
    """Both sides are constant. With a unit, the result may have been converted."""
    lefts, rights = list(_readings(left)), list(_readings(right))
    if not lefts or not rights:
        return unchecked("it has no finite value")
    if _is_figure(lefts[0].node) and _is_figure(rights[0].node):
        return unchecked("it works nothing out")
    # Whoever writes `≈ 0.61` has worked the figure out, and is not guessing at its size.
    is_worked = rights[0].node.op == "num" and "." in right.text and len(right.text.strip("0.")) > 1
    allowance = (_NEARLY if is_worked else _ROUGHLY) * approximate
    for a in lefts:
        for b in rights:
            if _agree(a, b, allowance):
                return Verdict("verified", "the arithmetic holds")
    has_percent = "%" in left.text + right.text
    scales = [*(10.0**n for n in range(1, 16)), *_CONVERSIONS] if has_unit else [100.0] * has_percent
    rough = max(allowance, 0.08 * has_unit)
    if any(
        _agree(a, b, rough, factor) for a in lefts for b in rights for scale in scales for factor in (scale, 1 / scale)
    ):
        return unchecked("it may change units")
    a, b = lefts[0], rights[0]
    if len(cells(a.value)) != len(cells(b.value)) or _is_another_arithmetic(left, right, a.value):
        return unchecked("it may not be ordinary arithmetic")
    worked, stated, truth = (right, left, b.value) if _is_figure(a.node) else (left, right, a.value)
    evidence = f"`{worked.text}` is {figure(truth, 6)}"
    if not _is_figure(b.node if stated is right else a.node):
        return Verdict(
            "wrong",
            "the two sides differ",
            "arithmetic",
            stated,
            counterexample=f"{evidence}, but `{right.text}` is {figure(b.value, 6)}",
        )
    percent = stated.text.endswith("%") and isinstance(truth, float)
    expected = figure(cells(truth)[0] * 100) + "\\" * stated.latex + "%" if percent else figure(truth, 6)
    return Verdict("wrong", f"{evidence}, not {stated.text}", "arithmetic", stated, expected)


def _is_figure(node: Node) -> bool:
    if node.op in ("mul", "dot") and _is_magnitude(node.args[1]):
        return _is_figure(node.args[0])
    return _is_magnitude(node) or all(part.op in _PLAIN for part in walk(node))


def _is_magnitude(node: Node) -> bool:
    return node.op == "pow" and node.args[0].name == "10" and _is_figure(node.args[1])


def _readings(side: Side) -> Iterator[_Reading]:
    calls = {name for node in side.readings for name in names(node, "call")}
    bases = (math.e, 2.0, 10.0) if "log" in calls else (math.e,)
    for node in filter(_is_constant, side.readings):
        # `5! = 120!` may end in an exclamation mark.
        for reading in (node, node.args[0]) if node.op == "factorial" else (node,):
            for world in (
                World(CONSTANTS, base, degrees) for base in bases for degrees in (False, True)[: 1 + bool(calls)]
            ):
                if (value := world.evaluate(reading)) is not None:
                    yield _Reading(reading, value, _slack(reading, value, world))
                elif uses(reading, "factorial") and (value := huge.evaluate(reading)) is not None:
                    yield _Reading(reading, value, 0.0)


def _slack(node: Node, value: Value, world: World) -> float:
    """How far the value could move if its decimals were rounded or cut short."""
    total = 0.0
    is_result = _is_figure(node)
    if is_result and uses(node, "pow") and not any("." in literal for literal in names(node, "num")):
        return abs(cells(value)[0]) * _ROUGHLY
    for literal in dict.fromkeys(part for part in walk(node) if part.op == "num" and part.name != "inf"):
        step = _last_place(literal.name, is_result)
        moved = world.evaluate(rewrite(node, {literal: number(float(literal.name) + step)}.get)) if step else None
        if moved is not None:
            total += max(abs(a - b) for a, b in zip(cells(moved), cells(value), strict=True))
    return total


def _last_place(literal: str, is_result: bool) -> float:
    _, digits, exponent = Decimal(literal).as_tuple()
    if literal.isdigit():
        zeros = len(literal) - len(literal.rstrip("0"))
        return 10.0 ** min(zeros, len(literal) - 2) / 2 if is_result and zeros and len(literal) > 3 else 0.0
    place = 10.0 ** min(int(exponent), 300)
    return place * 0.999 if is_result else place / 2 * (len(digits) > 1)


def _agree(a: _Reading, b: _Reading, rough: float, factor: float = 1.0) -> bool:
    if len(cells(a.value)) != len(cells(b.value)):
        return False
    for x, y in zip((cell * factor for cell in cells(a.value)), cells(b.value), strict=True):
        whole = (round(x, 9).is_integer(), round(y, 9).is_integer())
        slack = a.slack * factor + b.slack
        if slack and not all(whole):
            slack += _ROUNDED_MIDWAY * abs(y)
        # A whole-number answer to a sum that is not whole has been rounded.
        if (whole == (False, True) and _is_figure(b.node)) or (whole == (True, False) and _is_figure(a.node)):
            slack += 0.01 if uses(b.node, "percent") else 0.999 if min(abs(x), abs(y)) >= 1 else 0.5
        if abs(x - y) > max(slack, max(rough, 1e-9) * max(abs(x), abs(y)), 1e-12 * (0 in (x, y))):
            return False
    return True


def _is_another_arithmetic(left: Side, right: Side, value: Value) -> bool:
    """Binary, Boolean and clock sums, digit strings, shapes, and a running total such as `2 + 3 = 5 * 2 = 10`."""
    literals = [token.text for token in (*left.tokens, *right.tokens) if token.kind == "num"]
    binary = all(set(literal) <= {"0", "1"} for literal in literals)
    padded = any(re.match(r"0\d", literal) for literal in literals)
    running = len(right.tokens) > 1 and right.tokens[0].kind == "num" and float(right.tokens[0].text) == value
    shapes = re.search(r"\d ?[x×] ?\d", left.text) and re.search(r"\d ?[x×] ?\d", right.text)
    return binary or padded or running or bool(shapes)
