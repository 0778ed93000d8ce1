"""Checks `left = right` with no reference: as arithmetic, as calculus, or as a step of algebra."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, Protocol

from curate.maths import arithmetic, ellipses, slips
from curate.maths.definitions import Definitions
from curate.maths.generic import Pair, quantities
from curate.maths.numeric.matrix import close
from curate.maths.repair import Repair, factor_repairs, repairs
from curate.maths.syntax.meanings import without_differential
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import NOTHING, ZERO, Node, Unreadable, is_name, names, size, uses, walk
from curate.maths.verdict import Verdict, unchecked

_MAX_PAIRS = 8
_SMALLEST_IDENTITY = 12
_SMALLEST_LAW = 7
_CALCULUS = {"deriv": "derivative", "integral": "integral", "limit": "limit", "grad": "gradient"}
_NOT_AN_IDENTITY = unchecked("it is a definition or an equation, not an identity")


class Words(Protocol):
    @property
    def has_unit(self) -> bool: ...

    @property
    def is_solving(self) -> bool: ...

    @property
    def follows_on(self) -> bool: ...


class Setting(NamedTuple):
    """What the surroundings say about a step."""

    definitions: Definitions
    approximate: bool
    in_chain: bool
    words: Words
    equals_zero: bool = False


def check(left: Side, right: Side, setting: Setting) -> Verdict:
    if series := ellipses.power_series(left, right):
        return series
    left, right = ellipses.with_sum(left), ellipses.with_sum(right)
    if not left.readings or not right.readings:
        return unchecked(left.problem or right.problem)
    if arithmetic.is_constant(left):
        figure = right if arithmetic.is_constant(right) else arithmetic.without_unit(right)
        if figure and arithmetic.is_constant(figure):
            return arithmetic.check(left, figure, setting.approximate, setting.words.has_unit or figure is not right)
    if verdict := _worked_value(left, right, setting):
        return verdict
    if setting.approximate:
        return unchecked("it is an approximation")
    if broken := slips.broken_chain(left, right):
        return broken
    pairs = list(_pairs(left, right, setting.definitions))
    if any(pair.equal for pair, _ in pairs):
        is_proved = any(pair.equal and not pair.is_flattened for pair, _ in pairs)
        return Verdict("verified", "both sides are equal") if is_proved else unchecked("the shapes are not given")
    for pair, operation in pairs:
        if pair.equal is False and (verdict := _refute(pair, operation, left, right, setting)):
            return verdict
    return _NOT_AN_IDENTITY


def _worked_value(left: Side, right: Side, setting: Setting) -> Verdict | None:
    """`f(2) = 4`, `f'(2) = 8` or `y = a / b = 4`, where the entry has defined f, a and b."""
    call = left.readings[0]
    # Zero may be the value outside a range, or a condition to solve.
    if not arithmetic.is_constant(right) or right.text == "0":
        return None
    if call.op == "apply" and not any(map(names, call.args[1:])):
        meaning = setting.definitions.at_point(call)
    else:
        meaning = setting.definitions.with_figures(call) if setting.in_chain and len(left.readings) == 1 else None
    if meaning is None or not setting.words.follows_on:
        return None
    worked = Side(left.source, left.tokens, left.latex)
    worked.readings = [meaning]
    verdict = arithmetic.check(worked, right, setting.approximate, setting.words.has_unit)
    return verdict if verdict.status != "unchecked" else None


def _pairs(left: Side, right: Side, definitions: Definitions) -> Iterator[tuple[Pair, str]]:
    """Each reading as written, and with the entry's definitions put in; and the calculus that it claims."""
    for a, b in [(a, b) for a in left.readings for b in right.readings][:_MAX_PAIRS]:
        if _only_names(a) and not uses(a, "prime"):
            continue
        a, b = _along_differential(a, b)
        versions = {(a, b): "as written"}
        if uses(a, "deriv", "prime"):
            versions.setdefault((definitions.expand(a, True), definitions.expand(b, True)), "as written")
        versions.setdefault((definitions.expand(a), definitions.expand(b)), "substituted")
        for (first, second), how in versions.items():
            operation = _CALCULUS.get(first.op, "")
            if (first.op == "prime" and not is_name(first)) or (uses(first, "prime") and second.op == "limit"):
                operation = "derivative"
            if first.op == "integral" and first.args[1] is NOTHING:
                operation, first, second = "antiderivative", first.args[3], Node("deriv", (second, first.args[0]))
            try:
                yield Pair(first, second), operation if how == "as written" else how
            except Unreadable:
                continue


def _only_names(node: Node) -> bool:
    return is_name(node) and not (node.op == "apply" and node.args[0].name in ("P", "p", "Pr"))


def _along_differential(left: Node, right: Node) -> tuple[Node, Node]:
    """`du = f dx` says that `du/dx = f`."""
    differentials = {part for part in walk(right) if part.op == "diff"}
    if left.op != "diff" or len(differentials) != 1:
        return left, right
    differential = differentials.pop()
    return Node("deriv", (left.args[0], differential.args[0])), without_differential(right)


def _refute(pair: Pair, operation: str, left: Side, right: Side, setting: Setting) -> Verdict | None:
    """The sides differ; that is a mistake only where they were meant to be equal."""
    if operation == "substituted" or may_not_be_real(pair):
        return None
    if operation:
        return _refute_calculus(pair, operation, right, is_partial="∂" in {token.kind for token in left.tokens})
    # A skew-symmetric matrix changes sign when it is transposed.
    is_skew = pair.is_flattened and "neg" in (pair.left.op, pair.right.op) and size(pair.left) < _SMALLEST_IDENTITY
    if is_skew or (setting.equals_zero and _is_rescaled(pair)) or not _looks_like_identity(pair, setting):
        return None
    for side, blame_left in ((right, False), (left, True)):
        if repair := find_repair(pair, blame_left, thorough=setting.in_chain):
            evidence = pair.counterexample(blame_left).describe("the other side gives")
            expected = render(repair.node, side.latex)
            return Verdict(
                "wrong", "the two sides are not equal", "step", side, expected, repair.explain(side.latex), evidence
            )
    if _inverts_a_condition(pair):
        evidence = pair.counterexample().describe("the left side gives")
        return Verdict(
            "wrong", "this does not follow from the rules of probability", "step", right, counterexample=evidence
        )
    return None


def _is_rescaled(pair: Pair) -> bool:
    """What equals zero may be divided through by a number."""
    ratios = [a / b for _, a, b in pair.outcomes if isinstance(a, float) and isinstance(b, float) and b]
    return len(ratios) > 1 and all(close(ratio, ratios[0], pair.tolerance) for ratio in ratios)


def _inverts_a_condition(pair: Pair) -> bool:
    """`P(A|B)` as a fraction that holds `P(B|A)` can only be meant as Bayes' theorem."""
    event = pair.left.args[0] if pair.left.op == "probability" else NOTHING
    return (
        event.op == "given"
        and pair.right.op == "div"
        and event._replace(args=event.args[::-1]) in walk(pair.right.args[0])
    )


def may_not_be_real(pair: Pair) -> bool:
    """`i` may be imaginary, and capitals side by side may be matrices."""
    parts = [*walk(pair.left), *walk(pair.right)]
    products = [part.args for part in parts if part.op == "mul" and all(arg.name.isupper() for arg in part.args)]
    is_complex = any(part.name == "i" for part in parts) and not any(part.op == "unknown" for part in parts)
    is_transposed = any(
        part.op == "mul" and part.args[1].name == "T" and "".join(names(part, "var")).isupper() for part in parts
    )
    return is_complex or is_transposed or any(pair[::-1] in products for pair in products if pair[0] != pair[1])


def _looks_like_identity(pair: Pair, setting: Setting) -> bool:
    ours, sizes = quantities(pair.left), (size(pair.left), size(pair.right))
    # An unknown function may have any property, such as `f(-x) = -f(x)`.
    calls = [
        {part for part in walk(side) if part.op == "unknown" and part.name[-1] != "_"}
        for side in (pair.left, pair.right)
    ]
    if not ours or ours != quantities(pair.right) or calls[0] != calls[1]:
        return False
    if setting.in_chain:
        return sum(sizes) > 6 and sizes[0] > 2
    if uses(pair.left, "probability"):
        return sum(sizes) >= _SMALLEST_LAW and pair.right.op != "probability" and not uses(pair.right, "call")
    return sum(sizes) >= _SMALLEST_IDENTITY and min(sizes) > 2 and not setting.words.is_solving


def _refute_calculus(pair: Pair, operation: str, right: Side, is_partial: bool) -> Verdict | None:
    ours, theirs = quantities(pair.left), quantities(pair.right)
    if operation == "antiderivative":
        theirs -= {"C", "c", "K", "k"} - ours
        explicit = not uses(pair.left, "unknown")
    else:
        explicit = not uses(pair.left, "unknown") or _unknowns(pair.left) == _unknowns(pair.right)
    varies = not close(pair.outcomes[0][1], pair.outcomes[1][1], 1e-6)
    # `f'(x) = 0` asks where the slope vanishes, and `dy/dx = -y` is an equation to solve.
    is_condition = (varies and not theirs and operation != "antiderivative") or (
        close(pair.outcomes[0][1], 0.0, 1e-6) and bool(theirs)
    )
    if not explicit or is_condition or not theirs <= ours or (pair.right == ZERO and varies):
        return None
    repair = find_repair(pair, blame_left=False)
    is_settled = _is_settled(pair, ours, theirs) or (
        is_partial and ours <= {"x", "y"} and not uses(pair.right, "deriv")
    )
    if not repair and (uses(pair.left, "unknown") or pair.is_flattened or not is_settled):
        return None
    if operation == "antiderivative":
        fixed = repair.node.args[0] if repair and repair.node.op == "deriv" else None
        evidence = pair.counterexample().describe("the integrand is").replace("this gives", "its slope is")
    else:
        fixed, evidence = repair.node if repair else None, pair.counterexample().describe(f"the {operation} is")
    expected = render(fixed, right.latex) if fixed and not uses(right.readings[0], "diff") else ""
    advice = repair.explain(right.latex) if repair and fixed else ""
    return Verdict("wrong", f"the {operation} is wrong", "calculus", right, expected, advice, evidence)


def _is_settled(pair: Pair, ours: set[str], theirs: set[str]) -> bool:
    """With several letters, one may depend on another in a way that the note does not say."""
    return len(ours) <= 1 or (ours == theirs and pair.left.op != "deriv")


def _unknowns(node: Node) -> set[str]:
    return set(names(node, "unknown"))


def _keeps_powers(written: Node, repaired: Node) -> bool:
    def outline(node: Node) -> list[object]:
        parts = walk(node)
        return [
            [part.name for part in parts if part.op in ("var", "call")],
            [part.args[1] for part in parts if part.op == "pow"],
            [part.op for part in parts if part.op == "div"],
            sum(part.op in ("add", "sub") for part in parts),
        ]

    return outline(written) == outline(repaired)


def find_repair(pair: Pair, blame_left: bool, thorough: bool = False) -> Repair | None:
    """One slip that, undone, makes the sides equal. `thorough` tries the factors of each term too."""
    suspect, other = (pair.left, pair.right) if blame_left else (pair.right, pair.left)
    targets = [(world, right if blame_left else left) for world, left, right in pair.outcomes]
    leaves = [part for part in walk(other) if part.op == "var" and part not in set(walk(suspect))]
    found = repairs(suspect, tuple(dict.fromkeys(leaves)))
    if pair.is_flattened:
        # A matrix may be its own square, inverse or negative transpose, so only signs and factors are blamed.
        found = (each for each in found if _keeps_powers(suspect, each.node))
    elif thorough:
        found = chain(found, factor_repairs(suspect))
    for repair in found:
        values = ((world.evaluate(repair.node), target) for world, target in targets)
        if repair.node != other and all(
            got is not None and close(got, target, pair.tolerance) for got, target in values
        ):
            return repair
    return None
