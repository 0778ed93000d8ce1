import numpy as np
import pytest
import sympy
from oracles import assert_agrees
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
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
