import numpy as np
from packs.held import derived
from packs.held.tools import (
    integral,
    root,
)
from scipy import signal


def half_power(system):
    return root(lambda w: abs(signal.freqs(*system, [w])[1][0]) ** 2 - 0.5)


def laplace(function, s):
    return integral(lambda t: function(t) * np.exp(-s * t), 0, 60)


def poles(m, c, k):
    return np.linalg.eigvals([[0, 1 / m], [-k, -c / m]])


ORACLES = {
    "Nyquist rate": lambda B: root(lambda rate: np.fft.rfftfreq(8, 1 / rate)[-1] - B, 0.1),
    "Nyquist frequency": lambda f_s: np.fft.rfftfreq(8, 1 / f_s)[-1],
    "cutoff frequency of an RC filter": lambda R, C: half_power(([1], [R * C, 1])) / (2 * np.pi),
    "damping ratio": lambda m, c, k: -np.cos(np.angle(poles(m, c, k)[0])),
    "damped natural frequency": lambda omega_n, zeta: poles(1, 2 * zeta * omega_n, omega_n**2).imag.max(),
    "closed-loop transfer function": lambda G, H: signal.lfilter([G], [1, G * H], np.ones(200))[-1],
    "RMS voltage": lambda V_0: np.std(V_0 * np.sin(np.linspace(0, 2 * np.pi, 16, endpoint=False))),
    "Laplace transform of sine": lambda s, omega: laplace(lambda t: np.sin(omega * t), s),
    "Laplace transform of cosine": lambda s, omega: laplace(lambda t: np.cos(omega * t), s),
    "Laplace transform of an exponential": lambda s, a: laplace(lambda t: np.exp(a * t), s),
    "Laplace transform of a power": lambda s, n: laplace(lambda t: t**n, s),
    "z-transform of a geometric sequence": lambda z, a: np.polyval(a ** np.arange(99)[::-1], 1 / z),
}

CONVENTIONS = {
    # Some books give this name to the Nyquist rate.
    "Nyquist frequency": lambda B: [derived("Nyquist rate", B)],
    "cutoff frequency of an RC filter": lambda first: [derived("angular frequency", first)],
    "closed-loop transfer function": lambda at, H: [at(H=-H)],
    # Rounded, and from peak to peak.
    "RMS voltage": lambda at, V_0: [V_0 * round(at(V_0=1), 3), at(V_0=V_0 / 2)],
    "Laplace transform of an exponential": lambda at, a: [at(a=-a)],
}
