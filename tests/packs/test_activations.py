import numpy as np
import pytest
from oracles import assert_agrees
from scipy import special, stats
from scipy.differentiate import derivative


def slope(function, x):
    return derivative(function, x, initial_step=0.01).df


def swish(x, beta):
    return x * stats.logistic.cdf(x, scale=1 / beta)


def elu(x, alpha):
    return np.where(x > 0, x, alpha * special.expm1(x))


ORACLES = {
    "sigmoid": lambda x: special.expit(x),
    "derivative of sigmoid": lambda x: stats.logistic.pdf(x),
    "tanh": lambda x: np.tanh(x),
    "derivative of tanh": lambda x: slope(np.tanh, x),
    "rectified linear unit": lambda x: np.clip(x, 0, None),
    "derivative of rectified linear unit": lambda x: np.heaviside(x, 0),
    "softplus": lambda x: np.logaddexp(0, x),
    "derivative of softplus": lambda x: slope(special.softplus, x),
    "derivative of softsign": lambda x: slope(lambda t: t / (1 + abs(t)), x),
    "softmax": lambda x, tau: special.softmax(x / tau),
    "logit": lambda p: special.logit(p),
    "leaky ReLU": lambda x, alpha: np.interp(x, [-9, 0, 9], [-9 * alpha, 0, 9]),
    "derivative of leaky ReLU": lambda x, alpha: slope(lambda t: np.maximum(t, alpha * t), x),
    "derivative of exponential linear unit": lambda x, alpha: slope(lambda t: elu(t, alpha), x),
    "Gaussian error linear unit": lambda x: x * stats.norm.cdf(x),
    "swish": swish,
    "derivative of swish": lambda x, beta: slope(lambda t: swish(t, beta), x),
    "ReLU6": lambda x: np.clip(x, 0, 6),
    "hard tanh": lambda x: np.clip(x, -1, 1),
    "log-sigmoid": lambda x: special.log_expit(x),
    "log-softmax": lambda x: special.log_softmax(x),
    "log-sum-exp": lambda x: special.logsumexp(x),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_scipy(title):
    assert_agrees(title, ORACLES[title])
