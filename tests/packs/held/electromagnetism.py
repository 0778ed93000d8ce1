import math

import numpy as np
from numpy.linalg import norm
from packs.held import derived
from packs.held.tools import (
    by_units,
    evolved,
    frequency,
    integral,
    root,
    slope,
    stationary,
)
from scipy import integrate, signal


def biot_savart(mu_0, I, path, low, high):
    """The field at the origin, along z, of a current on a path."""

    def element(t):
        return np.cross(path(t), slope(path, t))[2] / norm(path(t)) ** 3

    return mu_0 * I / (4 * np.pi) * integrate.quad(element, low, high)[0]


def wire(mu_0, I, r):
    return biot_savart(mu_0, I, lambda t: np.array([r, np.sinh(t), 0]), -15, 15)


def loop(mu_0, I, R, z=0):
    return biot_savart(mu_0, I, lambda t: np.array([R * np.cos(t), R * np.sin(t), z]), 0, 2 * np.pi)


def solenoid(mu_0, n, I):
    """The sum of its rings' fields."""
    return (
        n
        * integrate.fixed_quad(
            np.vectorize(lambda a: loop(mu_0, I, 1, np.tan(a)) / np.cos(a) ** 2), -np.pi / 2, np.pi / 2, n=9
        )[0]
    )


def lorentz(q, v, B, theta):
    return norm(np.cross([q * v, 0, 0], [B * np.cos(theta), B * np.sin(theta), 0]))


def plates(epsilon, A, d):
    """Each plate's field is Coulomb's law summed over a plane."""
    field = 2 * integral(
        lambda r: 2 * np.pi * r / A * derived("Coulomb's constant", epsilon) / np.hypot(1, r) ** 3, 0, np.inf
    )
    return 1 / (field * d)


def ohms(numerator, denominator, omega):
    return abs(signal.freqs(numerator, denominator, [omega])[1])


ORACLES = {
    "Coulomb's constant": lambda epsilon: 1 / epsilon / derived("surface area of a sphere", 1),
    "electric field of a point charge": lambda k, Q, r: derived("Coulomb's law", k, Q, 1, r),
    "electric potential of a point charge": lambda k, Q, r: derived(
        "kinetic energy", 1, derived("escape velocity", k, Q, r)
    ),
    "parallel-plate capacitor": lambda kappa, epsilon, A, d: plates(kappa * epsilon, A, d),
    "capacitors in series": lambda C_1, C_2: (
        1 / slope(lambda Q: sum(derived("energy stored in a capacitor", C, Q) for C in (C_1, C_2)), 1)
    ),
    "capacitors in parallel": lambda C_1, C_2, C_3: plates(1, math.fsum([C_1, C_2, C_3]), 1),
    "discharging capacitor": lambda V_0, t, R, C: evolved(lambda V: -V / R / C, V_0, t),
    "charging capacitor": lambda V_0, t, R, C: evolved(lambda V: (V_0 - V) / R / C, 0, t),
    "resistance of a wire": lambda rho, L, A: integral(
        lambda _: by_units((1, "V/A/m"), rho=(1, "V*m/A"), A=(1, "m^2"))(rho, A), 0, L
    ),
    "voltage divider": lambda V_in, R_1, R_2: stationary(lambda V: (V_in - V) ** 2 / R_1 + V**2 / R_2, 0, 9),
    "capacitive reactance": lambda omega, C: ohms([1], [C, 0], omega),
    "inductive reactance": lambda omega, L: ohms([L, 0], [1], omega),
    "impedance of a series RLC circuit": lambda omega, R, L, C: ohms([L, R, 1 / C], [1, 0], omega),
    "energy stored in an inductor": lambda L, I: integral(lambda t: L * slope(lambda u: I * u**2, t) * I * t**2, 0, 1),
    "RL time constant": by_units((1, "s"), L=(1, "V*s/A"), R=(1, "V/A")),
    "magnetic force on a moving charge": lorentz,
    "magnetic force on a wire": lambda I, L, B, theta: integral(lambda _: lorentz(I, 1, B, theta), 0, L),
    "magnetic field of a straight wire": wire,
    "magnetic field of a solenoid": solenoid,
    "magnetic field at the centre of a loop": lambda mu_0, N, I, R: N * loop(mu_0, I, R),
    "cyclotron frequency": lambda q, B, m: frequency(np.cross(np.eye(3), [0, 0, B]) * q / m),
    "Larmor radius": lambda q, B, m, v: root(
        lambda r: derived("centripetal force", m, v, r) - lorentz(q, v, B, np.pi / 2), 0.01, 99
    ),
    "motional EMF": lambda B, L, v: derived("mechanical work", lorentz(1, v, B, np.pi / 2), L, 0),
}

CONVENTIONS = {
    "parallel-plate capacitor": lambda Q, V: [by_units((1, "C/V"), Q=(1, "C"), V=(1, "V"))(Q, V)],
    "capacitors in series": lambda at, C_3, C: [at(C_1=at(), C_2=C_3), at(C_1=at(C_1=C[0], C_2=C[1]), C_2=C[2])],
    "capacitors in parallel": lambda C: [plates(1, C.sum(), 1)],
    # The current, either way round, and the charge.
    "discharging capacitor": lambda first, R, C: [-first, first / R, first * C],
    # The charge, and the resistor's voltage and current.
    "charging capacitor": lambda first, V_0, R, C: [first * C, V_0 - first, (V_0 - first) / R],
    "voltage divider": lambda first, V_in: [V_in - first],
    "magnetic force on a moving charge": lambda at: [at(theta=np.pi / 2)],
    "magnetic force on a wire": lambda at: [at(theta=np.pi / 2)],
    "cyclotron frequency": lambda first: [first / derived("angular frequency", 1)],
    "motional EMF": lambda B, L, v, theta: [lorentz(1, v, B, theta) * L],
}
