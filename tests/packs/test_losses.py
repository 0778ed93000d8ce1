"""Losses and regression metrics."""

import numpy as np
import pytest
from oracles import assert_agrees
from scipy import special, stats
from scipy.differentiate import jacobian
from sklearn import metrics


def gradient(function, at):
    return jacobian(lambda points: np.apply_along_axis(function, 0, points), at, initial_step=1e-3).df


def soft_log_loss(y, y_hat):
    """Each fractional label is a weighted positive and a weighted negative."""
    return metrics.log_loss([1] * len(y) + [0] * len(y), [*y_hat, *y_hat], sample_weight=[*y, *(1 - y)])


def cross_entropy(y, z):
    return stats.entropy(y) + stats.entropy(y, special.softmax(z))


ORACLES = {
    "mean squared error": lambda y, y_hat: metrics.mean_squared_error(y, y_hat),
    "derivative of mean squared error": lambda y, y_hat: gradient(lambda p: np.mean((y - p) ** 2), y_hat),
    "root mean squared error": lambda y, y_hat: metrics.root_mean_squared_error(y, y_hat),
    "mean absolute error": lambda y, y_hat: metrics.mean_absolute_error(y, y_hat),
    "derivative of mean absolute error": lambda y, y_hat: gradient(lambda p: np.mean(abs(y - p)), y_hat),
    "Huber loss": lambda y, y_hat, delta: special.huber(delta, y - y_hat),
    "quantile loss": lambda y, y_hat, tau: metrics.mean_pinball_loss(y, y_hat, alpha=tau),
    "binary cross-entropy": soft_log_loss,
    "derivative of binary cross-entropy": lambda y, y_hat: gradient(
        lambda p: sum(special.rel_entr(y, p) + special.rel_entr(1 - y, 1 - p)), y_hat
    ),
    "hinge loss": lambda y, y_hat: metrics.hinge_loss([*y, 1, -1], [*y_hat, 1, -1], sample_weight=[1] * 5 + [0, 0]),
    "softmax cross-entropy": cross_entropy,
    "gradient of softmax cross-entropy": lambda y, z: gradient(lambda t: -y @ special.log_softmax(t), z),
    "mean absolute percentage error": lambda y, y_hat: metrics.mean_absolute_percentage_error(y, y_hat),
    "weighted absolute percentage error": lambda y, y_hat: metrics.mean_absolute_percentage_error(
        y, y_hat, sample_weight=y
    ),
    "mean squared logarithmic error": lambda y, y_hat: metrics.mean_squared_log_error(y, y_hat),
    "root mean squared logarithmic error": lambda y, y_hat: metrics.root_mean_squared_log_error(y, y_hat),
    "relative squared error": lambda y, y_hat: 1 - metrics.r2_score(y, y_hat),
    "explained variance score": lambda y, y_hat: metrics.explained_variance_score(y, y_hat),
    "negative log-likelihood": lambda p: -stats.bernoulli.logpmf(1, p).sum(),
    "Brier score": lambda y, y_hat: metrics.brier_score_loss(y, y_hat, pos_label=1),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_libraries(title):
    assert_agrees(title, ORACLES[title])
