"""Numerical methods that oracles share."""

import inspect
import math
from functools import cache

import numpy as np
import sympy
from scipy import integrate, optimize, signal, stats
from sklearn.neural_network import MLPRegressor

UNITS = {name: sympy.Symbol(name, positive=True) for name in ("kg", "m", "s", "A", "K", "mol")}
BASE_UNITS = list(UNITS.values())
for _name, _unit in {"N": "kg*m/s^2", "J": "N*m", "W": "J/s", "Pa": "N/m^2", "C": "A*s", "V": "J/C"}.items():
    UNITS[_name] = sympy.sympify(_unit, dict(UNITS))


def slope(function, x, h=1e-4):
    return (8 * (function(x + h) - function(x - h)) - function(x + 2 * h) + function(x - 2 * h)) / (12 * h)


def curvature(function, x, h=1e-3):
    return slope(lambda t: slope(function, t, h), x, h)


def gradient(function, at):
    at = np.asarray(at, float)
    moves = np.eye(at.size).reshape(at.size, *at.shape)
    return np.reshape([slope(lambda t, move=move: function(at + t * move), 0) for move in moves], at.shape)


def integral(function, low, high):
    return integrate.quad(function, low, high, epsabs=1e-11, epsrel=1e-10)[0]


def root(function, low=1e-9, high=1e4):
    return optimize.brentq(function, low, high, xtol=1e-13)


def stationary(function, low, high):
    """Where the function is least or greatest."""
    return root(lambda t: slope(function, t), low, high)


def evolved(rate, start, time):
    """The state of a differential equation after some time."""
    path = integrate.solve_ivp(lambda _, y: rate(y), (0, time), np.atleast_1d(start), "DOP853", rtol=1e-10, atol=1e-12)
    return path.y[:, -1]


def frequency(matrix):
    """The angular frequency at which a linear system oscillates."""
    return np.linalg.eigvals(matrix).imag.max()


def step(theta, slope, eta, stiffness=1.0):
    """The minimum of the linearized loss plus a quadratic penalty on moving."""

    def one(start, rise):
        return stationary(lambda t: rise * t + stiffness * (t - start) ** 2 / (2 * eta), -1e3, 1e3)

    return np.vectorize(one)(theta, slope)


def filtered(previous, new, decay, gain=1):
    return signal.lfilter([gain], [1, -decay], [new], zi=[decay * previous])[0][0]


def average(previous, new, decay):
    return np.average([previous, new], axis=0, weights=[decay, 1 - decay])


def sample(mean, sd, size):
    """Data with exactly this mean and sample standard deviation."""
    return mean + sd * stats.zscore(np.arange(size), ddof=1)


def reductions(terms):
    """Each example's term, their sum and their mean."""
    return [terms, np.sum(terms), np.mean(terms)]


def cellwise(function, *arrays):
    """What a function of whole vectors gives for each cell alone."""
    return np.array([function(*cells) for cells in zip(*(array[:, None] for array in arrays), strict=True)]).ravel()


@cache
def _dimension(unit):
    powers = sympy.sympify(unit, dict(UNITS)).as_powers_dict()
    return [float(powers.get(base, 0)) for base in BASE_UNITS]


def by_units(result, **inputs):
    """The one product of powers that has the result's unit and passes through a known case, given as (value, unit)."""

    def oracle(*values):
        dimensions = np.transpose([_dimension(unit) for _, unit in inputs.values()])
        powers, _, rank, _ = np.linalg.lstsq(dimensions, _dimension(result[1]))
        assert rank == len(inputs), "the units allow more than one product"
        assert np.allclose(dimensions @ powers, _dimension(result[1])), "the units allow no product"
        ratios = [value / known for value, (known, _) in zip(values, inputs.values(), strict=True)]
        return result[0] * math.prod(ratios**powers)

    oracle.__signature__ = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in inputs]
    )
    return oracle


def layer(W, x, b=0, activation="identity"):
    """One dense layer, run by scikit-learn."""
    model = MLPRegressor()
    model.coefs_, model.intercepts_ = [np.atleast_2d(W).T], [b]
    model.n_layers_, model.out_activation_ = 2, activation
    return model.predict([x])[0]
