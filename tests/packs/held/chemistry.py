import numpy as np
from packs.held import derived
from packs.held.tools import (
    by_units,
    evolved,
    integral,
    root,
)
from scipy import constants, stats


def reacted(A_0, k, t, order):
    return evolved(lambda A: -k * A**order, A_0, t).item()


def half_life(A_0, k, order):
    return integral(lambda A: 1 / (k * A**order), A_0 / 2, A_0)


def potential(R, T, activity):
    """The work of compressing a mole of ideal gas from the standard state."""
    return derived("work of isothermal expansion", 1, R, T, 1, activity)


def van_t_hoff(K_1, H, R, T_1, T_2):
    """The entropy of reaction is the same at both temperatures."""
    entropy = (H + potential(R, T_1, K_1)) / T_1
    return root(lambda K: potential(R, T_2, K) + derived("Gibbs free energy", H, T_2, entropy).item(), 0.01, 999)


ORACLES = {
    "Arrhenius equation": lambda A, E_a, R, T: A * stats.expon.sf(E_a, scale=R * T),
    "Gibbs free energy": lambda H, T, S: evolved(lambda _: [-S], H, T),
    "Henderson-Hasselbalch equation": lambda pKa, B, HA: root(lambda pH: 10 ** (pKa - pH) * B / HA - 1, 0, 14),
    "van 't Hoff equation": van_t_hoff,
    "Clausius-Clapeyron equation": lambda P_1, H, R, T_1, T_2: evolved(
        lambda y: [H * derived("ideal gas law", 1, 1, y[0], R * y[1]) / y[1], 1], [P_1, T_1], T_2 - T_1
    )[0],
    "concentration of first-order reaction": lambda A_0, k, t: reacted(A_0, k, t, 1),
    "half-life of first-order reaction": lambda k: half_life(1, k, 1),
    "concentration of zero-order reaction": lambda A_0, k, t: reacted(A_0, k, t, 0),
    "half-life of zero-order reaction": lambda A_0, k: half_life(A_0, k, 0),
    "Beer-Lambert law": lambda epsilon, l, c: -np.log10(reacted(1, np.log(10) * epsilon * c, l, 1)),
    "Graham's law": lambda r_2, M_1, M_2: (
        r_2 * derived("mean molecular speed", 1, 1, M_1) / derived("mean molecular speed", 1, 1, M_2)
    ),
    "molarity": by_units((1, "mol/m^3"), n=(1, "mol"), V=(1, "m^3")),
}

CONVENTIONS = {
    # Of a reaction: standard, at any composition, and as electrical work.
    "Gibbs free energy": lambda R, T, K, Q, G_0, n, F, E: [
        -potential(R, T, K),
        G_0 + potential(R, T, Q),
        -derived("electrical power", E, n * F),
    ],
    "half-life of first-order reaction": lambda k: [round(half_life(1, 1, 1), 3) / k],
    "molarity": lambda at, V: [at(V=V * constants.milli)],
}
