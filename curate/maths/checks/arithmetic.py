"""Sums in worked examples, allowing for rounding, percentages and units."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from curate.maths.checks.doubts import NOT_NUMBERS, OTHER_SHAPES, WHICH_PRODUCT
from curate.maths.explain import Verdict, figure, unchecked, verified
from curate.maths.numeric.evaluate import CONSTANTS, World
from curate.maths.numeric.matrix import Matrix, Value, cells, close, width
from curate.maths.semantics.quantities import MOMENTS
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, names, number, rewrite, uses, walk

_PLAIN = frozenset({"num", "neg", "percent", "degrees", "list"})
_BYTES = [size * 1024**power for size in (1, 8) for power in range(5)]
_CONVERSIONS = (12, 24, 60, 3600, 86400, 365, 180 / math.pi, *_BYTES, *(10**power for power in range(1, 13)))
_ROUGHLY, _NEARLY, _ROUNDED_MIDWAY = 0.3, 0.1, 0.005
# How far apart the sides of `=` and of `≈` may be, and still be verified. `7/2 = 3` is only excused.
_ROUNDED, _APPROXIMATE = 0.02, 0.05
_TOO_ROUGH = "its figures are too rough to tell"
_LONGEST_QUOTE = 50
# `(1 2 3)` is a permutation and `[1]` a label; neither is arithmetic.
_CYCLES = re.compile(r"(?:[\s|]*\([\d\s\\,;]+\)\|?)+|.*\[\d+\].*")
_BITS = re.compile(r"(?=\d{4})10*1[01]*")
_THOUSANDS = re.compile(r"\b[1-9]\d{0,2}\.\d{3}\b")
# Integers of over 15 digits lose precision as floats.
_MOST_DIGITS = 15


class _Figure(Struct, frozen=True):
    node: Node
    value: Value
    slack: float


def is_constant(node: Node) -> bool:
    # Nobody takes the mean of one figure, so `E(2)` is some function of the page's.
    return not any(
        part.name not in CONSTANTS
        if part.op == "sym"
        else part.op in ("apply", "index", "nothing")
        or (part.name in MOMENTS and part.args and part.args[0].op == "num")
        for part in walk(node)
    )


def without_unit(side: Side) -> Side:
    """`4.9 m/s^2` as 4.9, where a gap or upright type shows that the letters are a unit."""
    for at, token in enumerate(side.tokens[1:], 1):
        if token.kind in ("word", "name"):
            is_upright = side.source.startswith(("\\text", "\\mathrm"), token.start)
            is_apart = is_upright or side.source[side.tokens[at - 1].end : token.start] not in ("", " " * side.latex)
            is_figure = side.tokens[at - 1].kind in ("num", "}") and (is_apart or token.text in ("K", "M", "B", "k"))
            only_units = all(later.kind not in "+(" for later in side.tokens[at:])
            return Side(side.source, side.tokens[:at], side.latex) if is_figure and only_units else side
    return side


def check(left: Side, right: Side, is_approximate: bool, has_unit: bool, meaning: Node | None = None) -> Verdict:
    """`meaning` is the left side with the page's values put in."""
    ours, theirs = list(_readings([meaning] if meaning else left.readings)), list(_readings(right.readings))
    if not ours or not theirs:
        return unchecked("it has no value that can be worked out")
    if any(World(CONSTANTS).guesses_product(each[0].node) for each in (ours, theirs)):
        return unchecked(WHICH_PRODUCT)
    pairs = [(a, b) for a in ours for b in theirs if len(cells(a.value)) == len(cells(b.value))]
    for a, b in (pair for pair in pairs if _agree(*pair, _NEARLY * is_approximate)):
        is_telling = close(a.value, b.value, _NEARLY * 2) or a.slack + b.slack < 0.01
        return verified("the arithmetic holds", _doubt(a, b, is_approximate)) if is_telling else unchecked(_TOO_ROUGH)
    # A bold `1` or `0` stands for a matrix or a vector.
    if (
        not pairs
        or any(token.font and token.kind == "num" and uses(ours[0].node, "call") for token in left.tokens)
        or (_is_figure(ours[0].node) and _is_figure(theirs[0].node) and not meaning)
    ):
        return unchecked("it is no calculation")
    if left.tree.op == "sym" and not close(ours[0].value, theirs[0].value, _NEARLY):
        return unchecked("the letter does not stand for the constant here")
    is_percent = "%" in left.text + right.text or "100" in (*names(ours[0].node, "num"), *names(theirs[0].node, "num"))
    factors = [*_CONVERSIONS * has_unit, *[100] * is_percent]
    # A result in decibels, or in minutes of arc, is converted by no fixed factor.
    is_converted = has_unit and (uses(ours[0].node, "degrees") or "dB" in right.source[right.end : right.end + 16])
    if is_converted or any(
        _agree(a, b, 0, scale) for a, b in pairs for factor in factors for scale in (factor, 1 / factor)
    ):
        return unchecked("a unit may have been converted")
    if any(len(each) > _MOST_DIGITS and each.isdigit() for each in names(ours[0].node, "num")):
        return unchecked("it has no value that can be worked out")
    if _is_another_arithmetic(left, right, *pairs[0]):
        return unchecked(NOT_NUMBERS)
    if is_approximate and any(_agree(a, b, _ROUGHLY * 2) and b.slack == 0 for a, b in pairs):
        return unchecked("it is a rough estimate")
    return _wrong(left, right, *pairs[0])


def _doubt(a: _Figure, b: _Figure, is_approximate: bool) -> str:
    if width(a.value) != width(b.value):
        return OTHER_SHAPES
    return "" if close(a.value, b.value, _APPROXIMATE if is_approximate else _ROUNDED) else _TOO_ROUGH


def _wrong(left: Side, right: Side, a: _Figure, b: _Figure) -> Verdict:
    is_turned = _is_figure(a.node) and not _is_figure(b.node)
    (worked, truth), (stated, claimed) = [(left, a), (right, b)][:: -1 if is_turned else 1]
    text = " ".join(worked.text.split())
    value = figure(truth.value, 6)
    if claimed.node.op == "degrees" and uses(truth.node, "degrees") and isinstance(truth.value, float):
        value = f"{figure(math.degrees(truth.value), 6)}°"
    evidence = f"{f'`{text}`' if len(text) < _LONGEST_QUOTE else 'the calculation'} is {value}"
    if not _is_figure(claimed.node) or isinstance(truth.value, Matrix):
        shown = f"this gives {figure(claimed.value, 6)}; the other side gives {figure(truth.value, 6)}"
        return Verdict("wrong", "the two sides differ", "arithmetic", stated, counterexample=shown)
    # Either side may hold the slip, so the value is evidence and not a correction.
    return Verdict("wrong", f"{evidence}, not {stated.text}", "arithmetic", stated)


def _is_figure(node: Node) -> bool:
    if node.op in ("mul", "dot") and _is_magnitude(node.args[1]):
        return _is_figure(node.args[0])
    return _is_magnitude(node) or all(part.op in _PLAIN for part in walk(node))


def _is_magnitude(node: Node) -> bool:
    return node.op == "pow" and node.args[0].name == "10" and _is_figure(node.args[1])


def _readings(nodes: list[Node]) -> Iterator[_Figure]:
    calls = {name for node in nodes for name in names(node, "call")}
    bases = (math.e, 2.0, 10.0) if "log" in calls else (math.e,)
    worlds = [World(CONSTANTS, base, degrees) for base in bases for degrees in (False, True)[: 1 + bool(calls)]]
    for node in filter(is_constant, nodes):
        # The last `!` of `5! = 120!` may be an exclamation mark.
        for reading in (node, node.args[0]) if node.op == "factorial" else (node,):
            for world in worlds:
                if (value := world.evaluate(reading)) is not None:
                    yield _Figure(reading, value, _slack(reading, value, world))
                    # The two values of `a ± b` are written in either order.
                    yield from [_Figure(reading, Matrix(cells(value)[::-1]), _slack(reading, value, world))] * uses(
                        reading, "pm"
                    )


def _slack(node: Node, value: Value, world: World) -> float:
    """How far the value could move if its decimals were rounded or cut short."""
    total, is_result = 0.0, _is_figure(node)
    if is_result and uses(node, "pow") and not any("." in literal for literal in names(node, "num")):
        return abs(cells(value)[0]) * _ROUGHLY
    for literal in dict.fromkeys(part for part in walk(node) if part.op == "num" and part.name != "inf"):
        step = _last_place(literal.name, is_result) or 0.999 * (is_result and uses(node, "percent"))
        moved = world.evaluate(rewrite(node, {literal: number(float(literal.name) + step)}.get)) if step else None
        if moved is not None:
            total += max(abs(a - b) for a, b in zip(cells(moved), cells(value), strict=True))
    return total


def _last_place(literal: str, is_result: bool) -> float:
    _, digits, exponent = Decimal(literal).as_tuple()
    if literal.isdigit():
        zeros = len(literal) - len(literal.rstrip("0"))
        return 10.0 ** min(zeros, len(literal) - 2, 300) / 2 if is_result and zeros and len(literal) > 3 else 0.0
    place = 10.0 ** min(int(exponent), 300)
    return place * 0.999 if is_result else place / 2 * (len(digits) > 1)


def _agree(a: _Figure, b: _Figure, rough: float, factor: float = 1.0) -> bool:
    for x, y in zip((cell * factor for cell in cells(a.value)), cells(b.value), strict=True):
        whole = (round(x, 9).is_integer(), round(y, 9).is_integer())
        slack = a.slack * factor + b.slack
        if slack and not all(whole):
            slack += _ROUNDED_MIDWAY * abs(y)
        # A whole-number answer to a sum that is not whole has been rounded.
        if (whole == (False, True) and _is_figure(b.node)) or (whole == (True, False) and _is_figure(a.node)):
            slack += 0 if uses(b.node, "percent") else 0.999 if min(abs(x), abs(y)) >= 1 else 0.5
        if abs(x - y) > max(slack, max(rough, 1e-9) * max(abs(x), abs(y)), 1e-12 * (0 in (x, y))):
            return False
    return True


def _agree_in_thousands(a: _Figure, b: _Figure) -> bool:
    """Whether it holds if a dot parts the thousands, as in `30.000`."""

    def whole(node: Node) -> Node | None:
        return number(node.name.replace(".", "")) if node.op == "num" and _THOUSANDS.fullmatch(node.name) else None

    ours, theirs = (World(CONSTANTS).evaluate(rewrite(each.node, whole)) for each in (a, b))
    return ours is not None and theirs is not None and close(ours, theirs, _ROUNDED_MIDWAY)


def _is_another_arithmetic(left: Side, right: Side, a: _Figure, b: _Figure) -> bool:
    """Whether it may be about bits, digit strings, cycles or shapes, or a running total: `2 + 3 = 5 * 2 = 10`."""
    literals = {token.text for token in (*left.tokens, *right.tokens) if token.kind == "num"}
    goes_on = len(right.tokens) > 1 and right.tokens[0].kind == "num"
    is_running = goes_on and close(float(right.tokens[0].text), a.value, _ROUNDED_MIDWAY)
    is_shape = all(re.search(r"\d ?(?:[x×*]|\\times) ?\d", side.text) for side in (left, right)) and not uses(
        a.node, "add", "div", "pow"
    )
    is_label = _CYCLES.fullmatch(left.text) or (not left.latex and re.fullmatch(r"\([^()]*\)|\d+-\d+", left.text))
    if literals <= {"0", "1"} or any(re.match(r"0\d", each) for each in literals) or is_running or is_shape or is_label:
        return True
    # A sigmoid is below 1, so the σ of `σ(6) = 12` is another function.
    if a.node.op == "call" and a.node.name == "sigmoid" and max(cells(b.value)) >= 1:
        return True
    if _BITS.fullmatch(left.text) or (_THOUSANDS.search(left.text + " " + right.text) and _agree_in_thousands(a, b)):
        return True
    if not set("".join(literals)) <= {"0", "1"} or max(map(len, literals)) > 64:
        return False
    if len(left.tokens[0].text) > 3 and left.tokens[0].text.strip("0") != "1":
        return True
    in_bits = {number(each): number(int(each, 2)) for each in literals}
    return World({}).evaluate(rewrite(a.node, in_bits.get)) == World({}).evaluate(rewrite(b.node, in_bits.get))
