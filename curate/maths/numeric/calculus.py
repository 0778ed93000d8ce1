"""Numerical calculus. Each routine raises ValueError rather than return a figure that has not settled."""

import math
from collections.abc import Callable
from functools import cache
from itertools import count

Function = Callable[[float], float]

_MAX_TERMS = 300


def _settled(coarse: float, fine: float, tolerance: float) -> float:
    if not math.isclose(coarse, fine, rel_tol=tolerance, abs_tol=tolerance):
        raise ValueError("it does not converge")
    return fine


def derivative(function: Function, x: float) -> float:
    step = 1e-3
    near = (function(x + step) - function(x - step)) / (2 * step)
    far = (function(x + 2 * step) - function(x - 2 * step)) / (4 * step)
    return (4 * _settled(far, near, 1e-2) - far) / 3


def _slope_of_tanh(u: float) -> float:
    return 1 / math.cosh(u) ** 2


@cache
def _points(substitution: Function, slope: Function) -> list[tuple[float, float]]:
    """Where the quadrature looks, and the weight of each place."""
    inner = [(math.sinh(step / 16) * math.pi / 2, math.cosh(step / 16) * math.pi / 2) for step in range(-48, 49)]
    return [(substitution(u), slope(u) * du) for u, du in inner]


def integral(function: Function, lower: float, upper: float) -> float:
    """Double-exponential quadrature, which copes with infinite ranges and singular ends."""
    if lower > upper:
        return -integral(function, upper, lower)

    if math.isinf(lower) and math.isinf(upper):
        points = _points(math.sinh, math.cosh)
    elif math.isinf(lower) or math.isinf(upper):
        points = [(upper - x if math.isinf(lower) else lower + x, dx) for x, dx in _points(math.exp, math.exp)]
    else:
        half = (upper - lower) / 2
        points = [(lower + half * (1 + x), half * dx) for x, dx in _points(math.tanh, _slope_of_tanh)]
    _settled(sum(function(x) * dx for x, dx in (points[0], points[-1])), 0.0, 1e-4)
    terms = [function(x) * dx for x, dx in points]
    return _settled(sum(terms[::2]) / 8, sum(terms) / 16, 1e-4)


def limit(function: Function, target: float) -> float:
    def near(distance: float) -> float:
        return function(math.copysign(1 / distance, target) if math.isinf(target) else target + distance)

    coarse, middle, fine = near(4e-4), near(2e-4), near(1e-4)
    return _settled(2 * middle - coarse, 2 * fine - middle, 1e-5)


def endless_sum(term: Function, first: float) -> float:
    total, negligible = 0.0, 0
    for taken in count():
        value = term(first + taken)
        total += value
        negligible = negligible + 1 if abs(value) <= 1e-10 * abs(total) else 0
        if negligible == 4 or taken == _MAX_TERMS:
            break
    if negligible < 4:
        raise ValueError("it converges too slowly")
    return total
