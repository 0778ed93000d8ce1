"""Linear models, their penalties, and ensembles."""

import numpy as np
import pytest
from oracles import assert_agrees
from scipy import optimize, special, stats
from scipy.differentiate import derivative, jacobian
from sklearn import linear_model, metrics


def gradient(function, at):
    return jacobian(lambda points: np.apply_along_axis(function, 0, points), at, initial_step=1e-3).df


def root_of_slope(function, reach=50):
    return optimize.brentq(lambda t: derivative(function, t).df, -reach, reach, xtol=1e-13)


def predictions(model, X, w, b):
    model.coef_, model.intercept_ = w, b
    return model.predict(X)


def squared_cost(X, w, b, y):
    return metrics.mean_squared_error(y, predictions(linear_model.LinearRegression(), X, w, b)) / 2


def logistic_cost(X, w, b, y):
    p = special.expit(X @ w + b)
    pairs = np.array([y, 1 - y])
    return np.mean(stats.entropy(pairs) + stats.entropy(pairs, [p, 1 - p]))


def probability(x, w, b):
    model = linear_model.LogisticRegression()
    model.coef_, model.intercept_, model.classes_ = w[None], np.array([b]), np.array([0, 1])
    return model.predict_proba([x])[0, 1]


def leaf_objective(g, h, lambda_):
    return lambda w: g * w + (h + lambda_) * w**2 / 2


def split_gain(G_L, G_R, H_L, H_R, lambda_, gamma):
    def least(g, h):
        return optimize.minimize_scalar(leaf_objective(g, h, lambda_)).fun

    return least(G_L + G_R, H_L + H_R) - least(G_L, H_L) - least(G_R, H_R) - gamma


def variance_of_average(rho, sigma, B):
    size = int(B)
    return np.mean(sigma**2 * np.where(np.eye(size), 1, rho))


ORACLES = {
    "hypothesis of linear regression": lambda x, w, b: predictions(linear_model.LinearRegression(), [x], w, b)[0],
    "cost of linear regression": squared_cost,
    "gradient of linear regression": lambda X, w, b, y: gradient(lambda t: np.mean((X @ t + b - y) ** 2) / 2, w),
    "closed form of linear regression": lambda X, y: np.linalg.lstsq(X, y)[0],
    "one-feature form of normal equation": lambda x, y: stats.linregress(x, y).slope,
    "log-likelihood of logistic regression": lambda X, w, b, y: -len(y) * logistic_cost(X, w, b, y),
    "normal equation": lambda X, y: np.linalg.lstsq(X, y)[0],
    "closed form of ridge regression": lambda X, y, lambda_: linear_model.ridge_regression(X, y, lambda_),
    "soft thresholding": lambda z, lambda_: linear_model.Lasso(lambda_, fit_intercept=False).fit([[1]], [z]).coef_[0],
    "hypothesis of logistic regression": probability,
    "class probability of logistic regression": probability,
    "cost of logistic regression": logistic_cost,
    "gradient of logistic regression": lambda X, w, b, y: gradient(
        lambda t: -np.mean(y * special.log_expit(X @ t + b) + (1 - y) * special.log_expit(-X @ t - b)), w
    ),
    "gradient of L1 regularization": lambda g, w, lambda_, n: g + gradient(lambda t: lambda_ * sum(abs(t)) / n, w),
    "gradient of L2 regularization": lambda g, w, lambda_, n: g + gradient(lambda t: lambda_ * t @ t / (2 * n), w),
    "Gini impurity": lambda p: np.outer(p, p)[~np.eye(len(p), dtype=bool)].sum(),
    "split information": lambda m: stats.entropy(m),
    "learner weight of AdaBoost": lambda epsilon, eta: (
        eta * root_of_slope(lambda a: (1 - epsilon) * np.exp(-a) + epsilon * np.exp(a), 5)
    ),
    "leaf weight of XGBoost": lambda G, H, lambda_: root_of_slope(leaf_objective(G, H, lambda_)),
    "split gain of XGBoost": split_gain,
    "variance of bagging": variance_of_average,
    "out-of-bag probability": lambda n: stats.binom.pmf(0, n, 1 / n),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_libraries(title):
    assert_agrees(title, ORACLES[title])
