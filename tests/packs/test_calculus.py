import numpy as np
import pytest
from oracles import assert_agrees
from scipy import integrate, interpolate, optimize

ORACLES = {
    "Newton's method": lambda x, f, g, alpha: optimize.newton(
        lambda u: f + g / alpha * (u - x), x, lambda u: g / alpha
    ),
    "Euler's method": lambda y, h, f: integrate.solve_ivp(lambda t, u: [f], (0, h), [y]).y[0, -1],
    "forward difference": lambda u, v, h: np.gradient([v, u], h)[0],
    "backward difference": lambda v, w, h: np.gradient([w, v], h)[-1],
    "central difference": lambda u, v, w, h: np.gradient([w, v, u], h)[1],
    "second central difference": lambda u, v, w, h: 2 * np.polyfit([-h, 0, h], [w, v, u], 2)[0],
    "trapezoidal rule": lambda a, b, u, v: integrate.trapezoid([u, v], [a, b]),
    "Simpson's rule": lambda a, b, u, v, w: integrate.simpson([u, w, v], x=np.linspace(a, b, 3)),
    "average rate of change": lambda a, b, u, v: np.polyfit([a, b], [u, v], 1)[0],
    "linear approximation": lambda x, a, u, g: interpolate.KroghInterpolator([a, a], [u, g])(x),
    "Taylor series of the exponential function": lambda x: np.exp(x),
    "Taylor series of sine": lambda x: np.sin(x),
    "Taylor series of cosine": lambda x: np.cos(x),
    "Mercator series": lambda x: np.log1p(x),
    "arithmetic sequence": lambda a, n, d: (a + d * np.arange(n))[-1],
    "arithmetic series": lambda a, n, d: np.sum(a + d * np.arange(n)),
    "geometric sequence": lambda a, r, n: np.cumprod([a] + [r] * (int(n) - 1))[-1],
    "geometric series": lambda r, n, a: np.polyval(np.full(int(n), a), r),
    "infinite geometric series": lambda r, a: np.polyval(np.full(400, a), r),
    "sum of the first n integers": lambda n: np.arange(n + 1).sum(),
    "sum of the first n squares": lambda n: np.sum(np.arange(n + 1) ** 2),
    "sum of the first n cubes": lambda n: np.sum(np.arange(n + 1) ** 3),
    "Taylor series of the arctangent": lambda x: np.arctan(x),
    "Taylor series of the hyperbolic sine": lambda x: np.sinh(x),
    "Taylor series of the hyperbolic cosine": lambda x: np.cosh(x),
    "second-order Taylor polynomial": lambda x, a, u, g, h: interpolate.KroghInterpolator([a, a, a], [u, g, h])(x),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
