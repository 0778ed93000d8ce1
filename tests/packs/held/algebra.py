import numpy as np
import sympy
from packs.held import derived
from packs.held.tools import (
    root,
)
from scipy import integrate

ORACLES = {
    "quadratic formula": lambda a, b, c: np.sort(np.roots([a, b, c]))[::-1],
    "discriminant of a quadratic": lambda a, b, c: float(sympy.Poly([a, b, c], sympy.Symbol("x")).discriminant()),
    "vertex of a parabola": lambda a, b, c: np.roots(np.polyder([a, b, c])).item(),
    "sum of the roots of a quadratic": lambda a, b: np.roots([a, b, 1]).sum(),
    "product of the roots of a quadratic": lambda a, c: np.roots([a, 7, c]).prod(),
    "compound interest": lambda P, r, n, t: np.cumprod([P] + [1 + r / n] * int(n * t))[-1],
    "continuous compounding": lambda P, r, t: integrate.solve_ivp(
        lambda _, y: r * y, (0, t), [P], rtol=1e-10, atol=1e-12
    ).y[0, -1],
    "repeated root of quadratic formula": lambda a, b: np.roots([a, b, 1]).mean(),
    "simple interest": lambda P, r, t: t * (derived("compound interest", P, r, 1, 1) - P),
    "effective annual rate": lambda r, n: derived("compound interest", 1, r, n, 1) - 1,
    "percentage change": lambda new, old: root(lambda r: derived("compound interest", old, r, 1, 1) - new, -1),
}


CONVENTIONS = {
    "quadratic formula": lambda first: list(first),
    "vertex of a parabola": lambda first, a, b, c: [np.polyval([a, b, c], first)],
    # The rate as a percentage, the interest or the whole amount, and the continuous limit.
    "compound interest": lambda at, P, r, t: [
        *(amount - less for amount in (at(), at(r=r / 100), at(r=r / 100, n=1)) for less in (0, P)),
        derived("continuous compounding", P, r, t),
    ],
    "simple interest": lambda at, P, r: [at(r=r / 100), P + at(), P + at(r=r / 100)],
    "effective annual rate": lambda r: [derived("continuous compounding", 1, r, 1) - 1],
}
