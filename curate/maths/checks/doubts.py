"""Why two sides that agree at the sample points may yet not be an identity."""

from itertools import islice

from curate.maths.numeric.compare import passes
from curate.maths.numeric.matrix import cells, width
from curate.maths.semantics.pair import Pair
from curate.maths.syntax.tree import ZERO, Node, names, signature, uses, walk

NOT_NUMBERS = "it may not be ordinary arithmetic"
NO_SHAPES = "it holds for numbers, but the shapes are not given"
WHICH_PRODUCT = "vectors have more than one kind of product"
OTHER_SHAPES = "its sides have the same cells in different shapes"
_NEGLIGIBLE = 1e-9


def about(pair: Pair) -> str:
    """What had to be assumed to make the sides equal, or nothing."""
    if not pair.is_of_numbers:
        return NOT_NUMBERS
    if pair.has_tensors or pair.may_have_matrices:
        return NO_SHAPES
    # Nobody writes `ab = ba` of numbers, so it is an axiom or a condition on something else.
    if signature(pair.left) == signature(pair.right):
        return "its sides differ at most in their order"
    if any(map(_is_slope_of_constant, (*walk(pair.left), *walk(pair.right)))):
        return "it does not say what depends on what"
    if _guesses_product(pair):
        return WHICH_PRODUCT
    return min((_at_samples(pair, base) for base in pair.log_bases), key=bool)


def _is_slope_of_constant(node: Node) -> bool:
    """Whether a slope is zero only because its names are taken for constants, as `d log L / dx` is."""
    if node.op != "deriv":
        return False
    body, variable, *_ = node.args
    return variable.name not in names(body, variable.op) and uses(body, "var", "unknown")


def _guesses_product(pair: Pair) -> bool:
    grids = [side for side in (pair.left, pair.right) if uses(side, "list")]
    return any(world.guesses_product(side) for side in grids for world, _ in islice(pair.trials(), 1))


def _at_samples(pair: Pair, log_base: float) -> str:
    trials = list(pair.trials(log_base))
    # `sqrt(x^2) = x` fails below zero.
    if any(passes(pair.right, trial, pair.tolerance) is False for trial in trials):
        return "it holds only for some values"
    if any(width(world.evaluate(pair.right) or value) != width(value) for world, value in trials[:1]):
        return OTHER_SHAPES
    is_negligible = all(abs(cell) < _NEGLIGIBLE for _, value in trials for cell in cells(value))
    return "both sides are too small to compare" if is_negligible and ZERO not in (pair.left, pair.right) else ""
