"""One step of scikit-learn's optimizers from a given state."""

import numpy as np
import pytest
from oracles import assert_agrees
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer


def sgd(theta, g, eta, beta=0.0, v=0.0, nesterov=False):
    """The new parameter and velocity."""
    parameters = [np.array(theta)]
    optimizer = SGDOptimizer(parameters, eta, momentum=beta, nesterov=nesterov)
    optimizer.velocities = [v]
    optimizer.update_params(parameters, [g])
    return parameters[0], optimizer.velocities[0]


def adam(g, m, v, beta_1, beta_2):
    parameters = [np.zeros(())]
    optimizer = AdamOptimizer(parameters, beta_1=beta_1, beta_2=beta_2)
    optimizer.ms, optimizer.vs = [m], [v]
    optimizer.update_params(parameters, [g])
    return optimizer


ORACLES = {
    ("gradient descent", 0): lambda theta, g, eta: sgd(theta, g, eta)[0],
    ("gradient ascent", 0): lambda theta, g, eta: sgd(theta, -g, eta)[0],
    ("velocity of gradient descent with momentum", 3): lambda g, eta, beta, v: sgd(0.0, g, eta, beta, v)[1],
    ("update rule of gradient descent with momentum", 4): lambda theta, g, eta, beta, v: sgd(theta, g, eta, beta, v)[0],
    ("velocity of Nesterov accelerated gradient", 0): lambda g, eta, beta, v: sgd(0.0, g, eta, beta, v, True)[1],
    ("update rule of Nesterov accelerated gradient", 8): lambda theta, g, eta, beta, v: sgd(
        theta, g, eta, beta, v, True
    )[0],
    ("first moment of Adam", 0): lambda g, m, v, beta_1, beta_2: adam(g, m, v, beta_1, beta_2).ms[0],
    ("second moment of Adam", 0): lambda g, m, v, beta_1, beta_2: adam(g, m, v, beta_1, beta_2).vs[0],
    ("moving average of RMSProp", 0): lambda g, s, beta: adam(g, 0.0, s, 0.0, beta).vs[0],
    ("moving average of Adadelta", 0): lambda g, s, beta: adam(g, 0.0, s, 0.0, beta).vs[0],
}


@pytest.mark.parametrize(("title", "form"), ORACLES)
def test_against_scikit_learn(title, form):
    assert_agrees(title, ORACLES[title, form], form)
