import numpy as np
from packs.held import derived
from packs.held.tools import (
    by_units,
    evolved,
    frequency,
    integral,
    root,
    slope,
)
from scipy import stats


def inertia(M, mass_at, low, high):
    """From how much of the mass lies at each distance from the axis."""
    return M * integral(lambda r: r**2 * mass_at(r), low, high) / integral(mass_at, low, high)


def flight(v, theta, g):
    return root(lambda t: derived("displacement under constant acceleration", v * np.sin(theta), -g, t, 0), 1e-3, 99)


def poiseuille(P, r, eta, L):
    """The shear on each cylinder of fluid balances the pressure on its ends."""
    return integral(
        lambda u: 2 * np.pi * u * integral(lambda s: P * np.pi * s**2 / (eta * 2 * np.pi * s * L), u, r), 0, r
    )


def drag(rho, v, C, A):
    """The coefficient is the force as a share of the dynamic pressure on the area."""
    return C * A * derived("kinetic energy", rho, v)


ORACLES = {
    "moment of inertia of a solid sphere": lambda M, R: inertia(M, lambda r: r * np.sqrt(R**2 - r**2), 0, R),
    "moment of inertia of a hollow sphere": lambda M, R: (
        slope(lambda r: derived("moment of inertia of a solid sphere", r**3, r), R, 1e-2) * M / slope(lambda r: r**3, R)
    ),
    "moment of inertia of a disc": lambda M, R: inertia(M, lambda r: r, 0, R),
    "moment of inertia of a rod": lambda M, L: M * stats.uniform.var(0, L),
    "parallel axis theorem": lambda I_0, M, d: M * stats.norm.moment(2, d, np.sqrt(I_0 / M)),
    "maximum height of a projectile": lambda v, theta, g: derived(
        "displacement under constant acceleration", v * np.sin(theta), -g, flight(v, theta, g) / 2, 0
    ),
    "time of flight of a projectile": flight,
    "reduced mass": lambda m_1, m_2: frequency([[0, 1 / m_1, -1 / m_2], [-1, 0, 0], [1, 0, 0]]) ** -2,
    "Kepler's third law": lambda G, M, m, a: 2 * np.pi * a / derived("orbital velocity", G, M + m, a),
    "vis-viva equation": lambda G, M, r, a: np.sqrt(
        derived("orbital velocity", G, M, a) ** 2 + 2 * integral(lambda u: G * M / u**2, r, a)
    ),
    "gravitational field strength": lambda G, M, r: derived("Newton's law of gravitation", G, M, 1, r),
    "Tsiolkovsky rocket equation": lambda u, m_0, m_f: evolved(lambda y: [u / y[1], -1], [0, m_0], m_0 - m_f)[0],
    "drag equation": drag,
    "Stokes's law": lambda eta, r, v: drag(
        1, v, 24 / derived("Reynolds number", 1, v, 2 * r, eta), derived("area of a circle", r)
    ),
    "Reynolds number": lambda rho, v, L, mu: (
        slope(lambda u: derived("kinetic energy", rho, u), v) * v / (mu * np.gradient([0, v], L)[0])
    ),
    "Poiseuille's law": poiseuille,
    "Torricelli's law": lambda g, h: root(
        lambda v: derived("kinetic energy", 1, v) - derived("hydrostatic pressure", 0, 1, g, h).item()
    ),
    "Young's modulus": lambda F, A, L, x: (
        by_units((1, "Pa"), F=(1, "N"), A=(1, "m^2"))(F, A) / np.gradient([0, x], L)[0]
    ),
}

CONVENTIONS = {
    # About a tangent.
    "moment of inertia of a solid sphere": lambda first, M, R: [derived("parallel axis theorem", first, M, R)],
    # About a diameter, and about the rim.
    "moment of inertia of a disc": lambda first, M, R: [
        inertia(M, lambda r: np.sqrt(R**2 - r**2), 0, R),
        derived("parallel axis theorem", first, M, R),
    ],
    # About an end.
    "moment of inertia of a rod": lambda M, L: [M * stats.uniform.moment(2, 0, L)],
    "maximum height of a projectile": lambda at: [at(theta=np.pi / 2)],
    # In years and astronomical units, or with any constant.
    "Kepler's third law": lambda at, k: [at() / at(a=1), at() / at(a=1) * k**0.5],
}
