"""Steps are held to the problems that they solve, and running averages to SciPy's filters."""

import numpy as np
import pytest
from oracles import assert_agrees
from scipy import optimize, signal
from scipy.differentiate import derivative


def step(theta, slope, eta, stiffness=1.0):
    """The minimum of the linearized loss plus a quadratic penalty on moving."""

    def model(t):
        return slope * t + stiffness * (t - theta) ** 2 / (2 * eta)

    return optimize.brentq(lambda t: derivative(model, t).df, -500, 500, xtol=1e-12)


def filtered(previous, new, decay, gain):
    return signal.lfilter([gain], [1, -decay], [new], zi=[decay * previous])[0][0]


def average(previous, new, decay):
    return np.average([previous, new], weights=[decay, 1 - decay])


def corrected(moment, decay, t):
    """Divided by what an average that starts from zero makes of a constant 1."""
    return moment / signal.lfilter([1 - decay], [1, -decay], np.ones(int(t)))[-1]


def adaptive(theta, g, eta, s, epsilon):
    return step(theta, g, eta, np.sqrt(s) + epsilon)


def adam(theta, eta, m, v, beta_1, beta_2, t, epsilon):
    return adaptive(theta, corrected(m, beta_1, t), eta, corrected(v, beta_2, t), epsilon)


ORACLES = {
    "gradient descent": lambda theta, g, eta: step(theta, g, eta),
    "gradient ascent": lambda theta, g, eta: step(theta, -g, eta),
    "velocity of gradient descent with momentum": lambda v, g, beta: average(v, g, beta),
    "update rule of gradient descent with momentum": lambda theta, v, eta: step(theta, v, eta),
    "velocity of Nesterov accelerated gradient": lambda v, g, beta, eta: filtered(v, g, beta, -eta),
    "update rule of AdaGrad": adaptive,
    "update rule of RMSProp": adaptive,
    "moving average of RMSProp": lambda s, g, beta: average(s, g**2, beta),
    "moving average of Adadelta": lambda s, g, beta: average(s, g**2, beta),
    "first moment of Adam": lambda m, g, beta_1: average(m, g, beta_1),
    "second moment of Adam": lambda v, g, beta_2: average(v, g**2, beta_2),
    "bias correction of Adam": lambda m, beta_1, t: corrected(m, beta_1, t),
    "update rule of Adam": adam,
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_scipy(title):
    assert_agrees(title, ORACLES[title])
