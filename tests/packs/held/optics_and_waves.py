import numpy as np
from packs.held import derived
from packs.held.tools import (
    curvature,
    frequency,
    root,
    slope,
)
from scipy import signal


def refracted(n_1, n_2, theta_1):
    """Fermat's principle: the angle of the quickest path through a point one unit below the surface."""

    def time(x, across):
        return n_1 * np.hypot(1, x) + n_2 * np.hypot(1, across - x)

    x = np.tan(theta_1)
    return np.arctan(root(lambda across: slope(lambda t: time(t, across), x), 0, 99) - x)


def focal_length(u, v):
    """The lens whose ray matrix takes every ray from the object to one point."""
    return root(
        lambda f: (travel(v) @ [[1, 0], [-1 / f, 1]] @ travel(u))[0, 1],
        *sorted([np.sign(u * v * (u + v)) * x for x in (1e-3, 1e4)]),
    )


def travel(distance):
    return np.array([[1, distance], [0, 1]])


def lens_power(n, R_1, R_2):
    """Light is slowed by the glass between two spheres, which curves its wavefront."""
    return curvature(lambda y: (n - 1) * sum(R * (1 - np.sqrt(1 - (y / R) ** 2)) for R in (R_1, -R_2)), 0)


def heard(f, v, v_o, v_s):
    """From the times at which two crests meet an observer, as the two close in."""
    met = [root(lambda t, sent=sent: v_s * sent + v * (t - sent) - (99 - v_o * t)) for sent in (0, 1 / f)]
    return 1 / np.diff(met)


def decibels(ratio):
    """Of a ratio of powers."""
    return signal.bode(([ratio**0.5], [1]), [1])[1]


ORACLES = {
    "Snell's law": lambda n_1, n_2, theta_1: np.sin(theta_1) / np.sin(refracted(n_1, n_2, theta_1)),
    "refractive index": lambda c, v, i: derived("Snell's law", 1 / c, 1 / v, i),
    "critical angle": lambda n_1, n_2: np.arcsin(derived("Snell's law", n_1, n_2, 0.3)),
    "Brewster's angle": lambda n_1, n_2: root(lambda angle: angle + refracted(n_1, n_2, angle) - np.pi / 2, 0.5, 1.4),
    "thin lens equation": focal_length,
    "lensmaker's equation": lambda n, R_1, R_2: 1 / lens_power(n, R_1, R_2),
    "Malus's law": lambda I_0, theta: (
        derived("scalar projection", np.array([I_0**0.5, 0]), derived("2D rotation matrix", theta)[0]) ** 2
    ),
    "Bragg's law": lambda d, theta, n: (
        np.subtract(*(derived("2D rotation matrix", turn) @ [1, 0] for turn in (theta, -theta))) @ [0, d] / n
    ),
    "double-slit fringe spacing": lambda lambda_, D, d: (
        lambda_ / slope(lambda y: np.hypot(D, y + d * 1e-4) - np.hypot(D, y - d * 1e-4), 0) * 2e-4
    ),
    "Doppler effect": heard,
    "speed of a wave on a string": lambda T, mu: frequency([[0, 1 / mu], [-T, 0]]),
    "beat frequency": lambda f_1, f_2: abs(slope(lambda t: np.exp(1j * f_1 * t) / np.exp(1j * f_2 * t), 0)),
    "sound intensity level": lambda I, I_0: decibels(I / I_0),
    "angular frequency": lambda f: f * root(np.sin, 5, 7),
}

CONVENTIONS = {
    # The Cartesian sign convention.
    "thin lens equation": lambda at, u: [at(u=-u)],
    "lensmaker's equation": lambda at, R_2: [at(R_2=-R_2)],
    # Unpolarized light loses half at the first filter.
    "Malus's law": lambda first: [first / 2],
    # Either may move either way, and for light the source's clock runs slow.
    "Doppler effect": lambda at, v, v_o, v_s: [
        *(at(v_o=a * v_o, v_s=b * v_s) for a in (1, -1) for b in (1, -1)),
        *([at(v_s=b * v_s), at(v_o=-v_o, v_s=-b * v_s)] for b in (1, -1)),
        *(at(v_o=0, v_s=b * v_s) / derived("Lorentz factor", v_s, v) for b in (1, -1)),
    ],
    "beat frequency": lambda first, f_1, f_2: [first * np.sign(f_1 - f_2), first * np.sign(f_2 - f_1)],
    # Of a spring, a pendulum and a circuit, of steady turning, and of a wave.
    "angular frequency": lambda at, k, m, g, L, C, theta, t, v, r: [
        at(f=1 / derived("period of a mass on a spring", m, k)),
        at(f=1 / derived("period of a pendulum", L, g)),
        at(f=derived("resonant frequency of an LC circuit", C, L)),
        np.gradient([0, theta], t)[0],
        frequency([[0, v / r], [-v / r, 0]]),
        frequency([[0, v * k], [-v * k, 0]]),
    ],
}
