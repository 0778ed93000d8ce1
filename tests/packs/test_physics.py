import numpy as np
import pytest
from oracles import assert_agrees
from scipy import integrate, stats

ORACLES = {
    "kinetic energy": lambda m, v: integrate.quad(lambda u: m * u, 0, v)[0],
    "rotational kinetic energy": lambda omega, I: integrate.quad(lambda u: I * u, 0, omega)[0],
    "escape velocity": lambda G, M, r: np.sqrt(2 * integrate.quad(lambda u: G * M / u**2, r, np.inf)[0]),
    "elastic potential energy": lambda k, x: integrate.quad(lambda u: k * u, 0, x)[0],
    "range of a projectile": lambda g, v, theta: v * np.cos(theta) * np.roots([-g / 2, v * np.sin(theta), 0]).max(),
    "displacement under constant acceleration": lambda u, a, t, x_0: x_0 + integrate.quad(lambda s: u + a * s, 0, t)[0],
    "resistors in parallel": lambda R_1, R_2: stats.hmean([R_1, R_2]) / 2,
    "energy stored in a capacitor": lambda C, Q: integrate.quad(lambda q: q / C, 0, Q)[0],
    "resonant frequency of an LC circuit": lambda C, L: (
        np.linalg.eigvals([[0, 1 / C], [-1 / L, 0]]).imag.max() / (2 * np.pi)
    ),
    "Lorentz factor": lambda v, c: np.cosh(np.arctanh(v / c)),
    "time dilation": lambda v, c, t_0: t_0 * np.cosh(np.arctanh(v / c)),
    "length contraction": lambda v, c, L_0: L_0 / np.cosh(np.arctanh(v / c)),
    "radioactive decay law": lambda N_0, lambda_, t: N_0 * stats.expon(scale=1 / lambda_).sf(t),
    "radioactive half-life": lambda lambda_: stats.expon(scale=1 / lambda_).median(),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
