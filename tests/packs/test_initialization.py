"""Each bound and spread must give the variance that keeps a signal's size from layer to layer."""

import pytest
from oracles import assert_agrees
from scipy import optimize, stats


def bound(variance):
    return optimize.brentq(lambda a: stats.uniform(-a, 2 * a).var() - variance, 1e-6, 50)


def xavier(fan_in, fan_out, gain):
    """A compromise between the forward pass and the backward pass."""
    return gain**2 * stats.hmean([1 / fan_in, 1 / fan_out])


def he(fan_in):
    """It makes up for the second moment that a rectifier removes."""
    return 1 / (fan_in * stats.norm.expect(lambda z: z**2, lb=0))


ORACLES = {
    ("variance of Xavier initialization", 0): xavier,
    ("standard deviation of Xavier initialization", 0): lambda fan_in, fan_out, gain: (
        xavier(fan_in, fan_out, gain) ** 0.5
    ),
    ("uniform form of Xavier initialization", 1): lambda fan_in, fan_out, gain: bound(xavier(fan_in, fan_out, gain)),
    ("variance of He initialization", 0): he,
    ("standard deviation of He initialization", 0): lambda fan_in: he(fan_in) ** 0.5,
    ("He initialization", 5): lambda fan_in: bound(he(fan_in)),
    ("LeCun initialization", 2): lambda fan_in: bound(1 / fan_in),
}


@pytest.mark.parametrize(("title", "form"), ORACLES)
def test_against_scipy(title, form):
    assert_agrees(title, ORACLES[title, form], form)
