"""Neighbours in a chain of equations: as arithmetic, as calculus, or as a step of algebra."""

from collections.abc import Callable, Iterator
from itertools import islice, product

from msgspec.structs import replace

from curate.maths.checks import arithmetic, calculus, doubts, series
from curate.maths.explain import Verdict, counterexample, mended, unchecked, verified
from curate.maths.numeric.matrix import close
from curate.maths.semantics.claim import Claim, Stance
from curate.maths.semantics.events import is_probability
from curate.maths.semantics.general import unknowns
from curate.maths.semantics.pair import Pair
from curate.maths.semantics.quantities import MOMENTS
from curate.maths.slips import Slip, slips
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, is_name, names, origin, signature, size, terms, uses, walk

_MOST_READINGS = 6
_SMALLEST_STEP, _SMALLEST_IDENTITY = 7, 12
_NO_IDENTITY = unchecked("it is a definition or an equation, not an identity")
_DEFINING = (":=", "≔", "\\coloneqq", "\\triangleq", "≜", "\\doteq")


def check(claim: Claim) -> list[Verdict]:
    """A verdict for each relation. All steps are tried before one is blamed, as a side that holds is not at fault."""
    found = [_tried(claim, at) for at in range(len(claim.relations))]
    holds = [False, *(verdict.status == "verified" for verdict, _ in found), False]
    verdicts = [verdict for verdict, _ in found]
    for at, (_, pair) in enumerate(found):
        is_blamed = at > 0 and verdicts[at - 1].side is claim.sides[at]
        if pair and not is_blamed:
            verdicts[at] = _refuted(claim, at, pair, holds[at], holds[at + 2]) or verdicts[at]
    if any(holds) and not claim.meant.of_numbers:
        return [replace(each, doubt=doubts.NOT_NUMBERS) if each.status == "verified" else each for each in verdicts]
    return verdicts


def _tried(claim: Claim, at: int) -> tuple[Verdict, Pair | None]:
    """The verdict on one relation, with its likeliest pair if the sides differ in every reading."""
    (left, right), relation = claim.sides[at : at + 2], claim.relations[at]
    if relation.kind not in "=≈":
        return unchecked("it is no equation"), None
    if not left.readings or not right.readings:
        return unchecked(left.problem or right.problem), None
    if claim.joins_lists:
        return unchecked("it equates two lists"), None
    if verdict := _worked(claim, left, right, relation.kind == "≈"):
        is_doubtful = verdict.status == "wrong" and (not claim.meant.of_numbers or relation.text in ("≡", "\\equiv"))
        return unchecked(doubts.NOT_NUMBERS) if is_doubtful else verdict, None
    if relation.kind == "≈":
        return unchecked("it is an approximation"), None
    if verdict := series.check(left, right) or calculus.chain_rule(left, right):
        return verdict, None
    likeliest = None
    for number, (pair, is_expanded) in enumerate(_pairs(claim, left, right)):
        if pair.has_lone_name and not _differ_by_function(pair):
            continue
        if pair.is_equal:
            return _proved(claim, pair, is_expanded), None
        if number == 0 and pair.is_equal is False:
            likeliest = pair
    if likeliest and likeliest.may_be_assumed:
        return unchecked("it holds only under an assumption, such as independence"), None
    # Skip `∫_A^B dW`: A and B name states, so it is not B - A.
    if any(part.op == "integral" and not names(part.args[3]) for part in walk(right.tree)):
        return _NO_IDENTITY, None
    if verdict := calculus.check(claim, left, right):
        return verdict, None
    return _NO_IDENTITY, None if relation.text in _DEFINING else likeliest


def _worked(claim: Claim, left: Side, right: Side, is_approximate: bool) -> Verdict | None:
    """Checks arithmetic: figures on both sides, or on the right if the page has just given the left its values."""
    sides = dict.fromkeys((right, arithmetic.without_unit(right)))
    figure = next((side for side in sides if any(map(arithmetic.is_constant, side.readings))), None)
    if figure is None:
        return None
    has_unit = claim.meant.has_unit or figure is not right
    if any(map(arithmetic.is_constant, left.readings)):
        return arithmetic.check(left, figure, is_approximate, has_unit)
    meaning = calculus.at_point(left.tree, claim.scope)
    if meaning is None and claim.is_chain and len(left.readings) == 1 and len(names(left.tree)) > 1:
        given = (claim.scope.definition(part) for part in walk(left.tree) if part.op == "sym")
        if all(each and each.body.op == "num" and not each.is_revised for each in given):
            meaning = claim.scope.expanded(left.tree)
    # Zero may be the value outside a range, or a condition to solve.
    if meaning is None or figure.text == "0":
        return None
    verdict = arithmetic.check(left, figure, is_approximate, has_unit, meaning)
    return verdict if verdict.status == "verified" or (verdict.status == "wrong" and claim.meant.follows_on) else None


def _pairs(claim: Claim, left: Side, right: Side) -> Iterator[tuple[Pair, bool]]:
    """Each reading as written, and then with the page's definitions put in."""
    if all(map(only_names, left.readings)):
        return
    readings = [series.with_sum(side, claim.scope) for side in (left, right)]
    for a, b in islice(product(*readings), _MOST_READINGS):
        if only_names(a):
            continue
        a, b = calculus.comparable(a, b)
        yield Pair(a, b, claim.scope), False
        wider = claim.scope.expanded(a), claim.scope.expanded(b)
        if wider != (a, b):
            yield Pair(*wider, claim.scope), True


def only_names(node: Node) -> bool:
    return is_name(node) and not is_probability(node) and not uses(node, "prime")


def _proved(claim: Claim, pair: Pair, is_expanded: bool) -> Verdict:
    if pair.has_tensors and any(uses(side, "mul", "dot", "call", "deriv") for side in (pair.left, pair.right)):
        return unchecked(doubts.NO_SHAPES)
    if not is_expanded:
        return verified("both sides are equal", doubts.about(pair))
    is_condition = claim.meant.stance == Stance.ASSUMED and not claim.meant.follows_on
    return verified("it follows from the definitions", "it may be a condition" if is_condition else doubts.about(pair))


def _refuted(claim: Claim, at: int, pair: Pair, left_holds: bool, right_holds: bool) -> Verdict | None:
    """The verdict on sides that differ: wrong only if they were meant to agree, and one slip would make them."""
    if not (_are_meant_to_agree(claim, at, pair) and pair.is_of_numbers and claim.meant.of_numbers):
        return None
    found = {}
    for place, written, other in ((at + 1, pair.right, pair.left), (at, pair.left, pair.right)):
        wanted, admits = pair.wanting(other), _admitting(claim, pair, written, other)
        if slip := next(
            (each for each in slips(written, hints=other) if wanted.is_met_by(each.mended) and admits(each)), None
        ):
            found[place] = slip, written, other
    if not found:
        return _inverted_condition(pair, claim.sides[at + 1])
    suspects = [place for place in found if not (right_holds if place > at else left_holds)] or list(found)
    slip, written, other = found[suspects[0]]
    side, facing = claim.sides[suspects[0]], claim.sides[2 * at + 1 - suspects[0]]
    evidence = "" if pair.has_tensors else counterexample(pair.round_worlds(), written, other, "the other side gives")
    verdict = Verdict("wrong", "the two sides are not equal", "step", side, counterexample=evidence)

    def holds(again: Side) -> bool:
        sides = calculus.comparable(series.with_sum(facing, claim.scope)[0], again.tree)
        return bool(Pair(*sides, claim.scope).is_equal)

    verdict = mended(verdict, slip, holds)
    if not verdict.is_amended:
        return None
    # Offer a correction only for a changed sign or name on the later side: a new figure may hide a slip elsewhere.
    is_certain = list(found) == [at + 1] and not right_holds and slip.is_exchange
    return verdict if is_certain else verdict.without_correction()


def _are_meant_to_agree(claim: Claim, at: int, pair: Pair) -> bool:
    ours, sizes = unknowns(pair.left), (size(pair.left), size(pair.right))
    if not ours or (ours ^ unknowns(pair.right) and not _differ_by_function(pair)):
        return False
    if any(side.text == "0" for side in claim.sides) and _is_rescaled(pair):
        return False
    # The slope of an unknown function is one more unknown.
    slopes = [
        {part for part in walk(side) if part.op == "deriv" and part.args[0].op in ("unknown", "var")}
        for side in (pair.left, pair.right)
    ]
    if slopes[0] != slopes[1]:
        return False
    # Terms that are only added, or only dropped, may be known to vanish.
    few, many = sorted((set(terms(pair.left)), set(terms(pair.right))), key=len)
    if few < many or any(part.op == "div" and part.args[0] == part.args[1] for part in walk(pair.right)):
        return False
    is_derived = claim.is_chain and (at > 0 or claim.meant.stance != Stance.ASSUMED)
    if is_derived:
        return sum(sizes) >= _SMALLEST_STEP and sizes[0] > 2
    is_function = pair.left.op == "call" and claim.meant.stance == Stance.STATED
    is_law = uses(pair.left, "probability") and pair.right.op != "probability" and not uses(pair.right, "call")
    is_large = is_law or (sum(sizes) >= _SMALLEST_IDENTITY and (min(sizes) > 2 or is_function))
    return is_large and claim.meant.stance != Stance.ASSUMED and not uses(pair.left, "deriv", "alias")


def _differ_by_function(pair: Pair) -> bool:
    """Whether all that the right side lacks is a function, as with `f(x)` on the left and `x` on the right."""
    lost = [part for part in walk(pair.left) if part.op == "unknown" and part.name not in unknowns(pair.right)]
    return unknowns(pair.left) - unknowns(pair.right) == {
        part.name for part in lost if origin(part).op == "apply"
    } != set() and unknowns(pair.right) <= unknowns(pair.left)


def _is_rescaled(pair: Pair) -> bool:
    """Whether one side is a fixed multiple of the other, as when an equation with zero is divided through."""
    values = [(world.evaluate(pair.right), wanted) for world, wanted in pair.wanting(pair.left).trials]
    ratios = [a / b for a, b in values if isinstance(a, float) and isinstance(b, float) and b]
    return len(ratios) > 1 and all(close(ratio, ratios[0], pair.tolerance) for ratio in ratios)


def _admitting(claim: Claim, pair: Pair, written: Node, other: Node) -> Callable[[Slip], bool]:
    """A test of whether a slip is evidence of a mistake. It is not if mending it only repeats the other side."""
    # A function may have any property, such as `f(-x) = -f(x)`, and a matrix may be its own square or inverse.
    calls = [
        {part for part in walk(side) if part.op == "unknown" and part.name[-1] != "_"} for side in (written, other)
    ]
    is_free = not pair.has_tensors and not pair.has_capital_product and calls[0] == calls[1]
    has_chance = any(part.op == "probability" or part.name in MOMENTS for part in walk(written))

    def admits(slip: Slip) -> bool:
        (old, new), *_ = slip.edits
        if signature(slip.mended) == signature(other) or len({each for each, _ in slip.edits}) > 1:
            return False
        if not is_free:
            is_figure = old.op == "num" and new.op == "num" and _powers(slip.mended) == _powers(written)
            is_sign = {old.op, new.op} == {"add", "sub"}
            return ((is_figure or is_sign) and calls[0] == calls[1]) or (new in calls[1] and new.args == (old,))
        return slip.change.is_small or (claim.is_chain and not has_chance and not calls[0])

    return admits


def _powers(node: Node) -> list[Node]:
    return [part.args[1] for part in walk(node) if part.op == "pow"]


def _inverted_condition(pair: Pair, right: Side) -> Verdict | None:
    """A verdict of wrong for `P(A|B)` as a fraction with `P(B|A)` on top, which can only aim at Bayes' theorem."""
    if pair.left.op != "probability" or (event := pair.left.args[0]).op != "given" or pair.right.op != "div":
        return None
    is_bayes = replace(event, args=event.args[::-1]) in walk(pair.right.args[0]) and not uses(pair.right, "sum", "add")
    return Verdict("wrong", "this does not follow from the rules of probability", "step", right) if is_bayes else None
