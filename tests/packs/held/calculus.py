import numpy as np
from packs.held import derived
from packs.held.tools import (
    integral,
)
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
    "second derivative of central difference": lambda u, v, w, h: derived("second central difference", u, v, w, h),
    "first derivative of second central difference": lambda u, v, w, h: derived("central difference", u, v, w, h),
    "midpoint rule": lambda a, b, w: integral(lambda t: w + t - (a + b) / 2, a, b),
    "partial sum of arithmetic sequence": lambda a, n, d: derived("arithmetic series", a, n, d),
    "partial sum of geometric sequence": lambda r, n, a: derived("geometric series", r, n, a),
}


CONVENTIONS = {
    # A root of the derivative.
    "Newton's method": lambda at, g, h: [at(f=g, g=h)],
    "forward difference": lambda at: [at(h=1)],
    "backward difference": lambda at: [at(h=1)],
    # Composite rules.
    "trapezoidal rule": lambda u, v, w, y, h, k, n: [
        integrate.trapezoid([u, w, v], dx=k),
        *(integrate.trapezoid([u, *y, v], dx=dx) for dx in (h, h / n)),
    ],
    "midpoint rule": lambda at, y, n: [sum(at(w=w) for w in y) / parts for parts in (1, n)],
    # Counted from zero, or one step on.
    "arithmetic sequence": lambda at, n: [at(n=n + 1), at(n=2)],
    "geometric sequence": lambda at, n: [at(n=n + 1), at(n=2)],
    "partial sum of geometric sequence": lambda at, n: [at(n=n + 1), at(n=400)],
    "geometric series": lambda at, n, a, r: [at(n=n + 1), at(n=400), at(a=a * r), at(a=a * r, n=400)],
    "infinite geometric series": lambda at, a, r: [at(a=a * r)],
}
