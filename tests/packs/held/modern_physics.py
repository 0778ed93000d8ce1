import numpy as np
from packs.held import derived
from packs.held.tools import (
    by_units,
    integral,
    root,
    slope,
)
from scipy import constants, fft, linalg, optimize, special


def levels(potential, width, hbar, m, size=90):
    """The energies of Schrödinger's equation between two walls, in a basis of sines."""
    waves = fft.dst(np.eye(size), type=1, norm="ortho")
    x = np.linspace(-width / 2, width / 2, size + 2)[1:-1]
    kinetic = (hbar * np.pi * np.arange(1, size + 1) / width) ** 2 / (2 * m)
    return np.linalg.eigvalsh(waves @ np.diag(kinetic) @ waves + np.diag(potential(x)))


def box(n, hbar, m, L):
    """By finite differences."""
    size = 9000
    return (
        linalg.eigvalsh_tridiagonal(
            np.full(size - 1, 2.0), -np.ones(size - 2), select="i", select_range=(int(n) - 1,) * 2
        )
        * (hbar * size / L) ** 2
        / (2 * m)
    )


def compton(h, m, c, theta):
    """The electron takes the momentum and the energy that a photon of unit wavelength loses."""

    def surplus(after):
        recoil = abs(h - h / after * np.exp(1j * theta))
        return h * c + m * c**2 - h * c / after - np.hypot(recoil * c, m * c**2)

    return root(surplus, 1) - 1


def bohr(n):
    """The least energy of an orbit with n units of angular momentum, in hartrees."""
    return optimize.minimize_scalar(lambda r: n**2 / (2 * r**2) - 1 / r, bounds=(0.1, 99), options={"xatol": 1e-9}).fun


def occupancy(E, mu, k, T, most):
    """The mean count in one state, by Boltzmann's weights."""
    counts = np.arange(most + 1)
    return counts @ special.softmax(-counts * (E - mu) / (k * T))


ORACLES = {
    "relativistic momentum": lambda m, v, c: m * c * np.sinh(np.arctanh(v / c)),
    "relativistic kinetic energy": lambda m, v, c: integral(
        lambda u: u * slope(lambda t: derived("relativistic momentum", m, t, c), u), 0, v
    ),
    "energy-momentum relation": lambda p, m, c: (
        derived("mass-energy equivalence", m, c) * np.cosh(np.arcsinh(p / m / c))
    ),
    "relativistic velocity addition": lambda u, v, c: c * np.tanh(np.arctanh(u / c) + np.arctanh(v / c)),
    "Schwarzschild radius": lambda G, M, c: root(lambda r: derived("escape velocity", G, M, r) - c, 0.01, 99),
    "Compton shift": compton,
    "Compton wavelength": by_units(
        (constants.value("Compton wavelength"), "m"),
        h=(constants.h, "J*s"),
        m=(constants.m_e, "kg"),
        c=(constants.c, "m/s"),
    ),
    "energy of particle in a box": lambda n, h, m, L: box(n, h * constants.hbar / constants.h, m, L),
    "energy of quantum harmonic oscillator": lambda n, h, omega: levels(
        lambda x: (omega * x) ** 2 / 2, 7 * np.sqrt(h / omega), h * constants.hbar / constants.h, 1
    )[int(n)],
    "Rydberg formula": lambda R, Z, n_1, n_2: bohr(1) / (R * (bohr(n_1 / Z) - bohr(n_2 / Z))),
    "Fermi-Dirac distribution": lambda E, mu, k, T: occupancy(E, mu, k, T, 1),
    "Bose-Einstein distribution": lambda E, mu, k, T: occupancy(E, mu, k, T, 900),
}

CONVENTIONS = {
    "relativistic velocity addition": lambda at, v: [at(v=-v)],
    "Compton wavelength": lambda first: [
        first * constants.value("reduced Compton wavelength") / constants.value("Compton wavelength")
    ],
    # With walls at -L and L.
    "energy of particle in a box": lambda at, L: [at(L=2 * L)],
}
