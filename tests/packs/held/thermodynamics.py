import numpy as np
from packs.held import derived
from packs.held.tools import (
    by_units,
    evolved,
    integral,
    slope,
    stationary,
)
from scipy import constants, stats


def speeds(k, T, m):
    """Each component of the velocity is normal, by Boltzmann's factor on its kinetic energy."""
    return stats.maxwell(scale=np.sqrt(k * T / m))


def pressure(n, R, T, V):
    return derived("ideal gas law", n, R, T, V)


def isothermal(n, R, T, V_1, V_2):
    return integral(lambda V: pressure(n, R, T, V), V_1, V_2)


ORACLES = {
    "root-mean-square speed": lambda k, T, m: speeds(k, T, m).moment(2) ** 0.5,
    "most probable speed": lambda k, T, m: stationary(speeds(k, T, m).logpdf, 0.1, 20),
    "mean molecular speed": lambda k, T, m: speeds(k, T, m).mean(),
    "work of isothermal expansion": isothermal,
    "van der Waals equation": lambda n, R, T, V, a, b: (
        -slope(lambda u: -isothermal(n, R, T, 1, u - n * b) - a * n**2 / u, V, 1e-3)
    ),
    "Carnot coefficient of performance": lambda T_c, T_h: 1 / derived("Carnot efficiency", T_c, T_h) - 1,
    "Otto cycle efficiency": lambda r, gamma: derived(
        "Carnot efficiency", 1, evolved(lambda y: [(gamma - 1) * y[0] / y[1], -1], [1, r], r - 1)[0]
    ),
    "Wien's displacement law": by_units((constants.Wien / 300, "m"), b=(constants.Wien, "m*K"), T=(300, "K")),
    "linear thermal expansion": lambda alpha, L_0, D: (
        D * slope(lambda t: derived("continuous compounding", L_0, alpha, t), 0, 1e-3)
    ),
}

CONVENTIONS = {
    # A heat pump also delivers the work.
    "Carnot coefficient of performance": lambda first: [first + 1],
    "linear thermal expansion": lambda first, L_0: [L_0 + first],
}
