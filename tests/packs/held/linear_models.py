"""Linear models, their penalties, and ensembles."""

from functools import partial

import numpy as np
from numpy.linalg import norm
from packs.held import derived
from packs.held.losses import binary_terms, chained, hinge, logistic
from packs.held.tools import (
    average,
    cellwise,
    gradient,
    layer,
    reductions,
    slope,
    step,
)
from scipy import optimize, spatial, special, stats
from scipy.differentiate import derivative
from sklearn import linear_model, metrics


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


def squared_costs(y, *fits):
    """Halved or not, for each example, summed or averaged."""
    return [
        cost / k for fit in fits for cost in reductions(cellwise(spatial.distance.sqeuclidean, y, fit)) for k in (1, 2)
    ]


def squared_slopes(y, y_hat):
    return gradient(lambda p: spatial.distance.sqeuclidean(y, p) / 2, y_hat)


def logit_slopes(y, y_hat):
    return gradient(lambda z: y @ logistic(z) + (1 - y) @ logistic(-z), special.logit(y_hat))


def descents(w, eta, slopes, x, X):
    """A step down each gradient, of the halved loss and of the whole."""
    return [step(w, k * each, eta) for each in chained(slopes, x, X) for k in (1, 2)]


def size(w, power):
    return norm(np.ravel(w), power) ** power


def penalized(power):
    """Either term may be halved or averaged, a line has one weight, and the penalty may stand alone."""

    def conventions(y, y_hat, w, a, x, b, lambda_, n):
        costs = [0, *squared_costs(y, y_hat, np.polyval([a, b], x))]
        return [cost + lambda_ * size(t, power) / k for cost in costs for t in (w, a) for k in (1, 2, n)]

    return conventions


def penalties(power):
    return lambda L, w, lambda_, n: [
        L + lambda_ * each / (k * n)
        for each in (size(w, power), cellwise(partial(size, power=power), w))
        for k in (1, 2)
    ]


def full_costs(power):
    def conventions(y, y_hat, w, lambda_, n):
        losses = [*squared_costs(y, y_hat)[2:4], spatial.distance.cityblock(y, y_hat), *binary_terms(y, y_hat)[1:5:3]]
        return [loss / n + lambda_ * size(w, power) / k for loss in losses for k in (1, 2, n, 2 * n)]

    return conventions


def decayed(w, g, eta, lambda_, n):
    return step(w, derived("gradient of L2 regularization", g, w, lambda_, n), eta)


def dropout(a, m, p):
    """Scaled so that its mean over masks is the activation."""
    return a * m / stats.bernoulli.mean(1 - p)


def margin(w):
    """The distance between the planes on which the score is -1 and 1."""
    return spatial.distance.euclidean(*(np.linalg.lstsq([w], [side])[0] for side in (-1, 1)))


def distance_to_plane(w, x, b):
    """Signed, by the shortest move on to the plane."""
    move = np.linalg.lstsq([w], [layer(w, x, b)])[0]
    return norm(move) * np.sign(move @ w)


def margins(w, x, b, y):
    """Of the street or half of it, or of one example; bars are also read cell by cell."""
    signed = distance_to_plane(w, x, b)
    bars = norm(w) / abs(w)
    return [
        *(margin(w) / k * each for k in (1, 2) for each in (1, bars)),
        signed,
        abs(signed),
        y * signed,
        y * signed * bars,
        y * layer(w, x, b),
    ]


def scores(w, x, b):
    """With a bias or a threshold, and with the dot left out."""
    return [score for bias in (b, -b) for score in (layer(w, x, bias), layer(np.diag(w), x, bias))]


def svm_objectives(w, C, slacks):
    """The constant weighs either term, and either term may stand alone."""
    lengths = [each / k for each in (size(w, 2), np.square(w)) for k in (1, 2)]
    losses = [loss for slack in slacks for loss in reductions(slack)]
    totals = [loss for loss in losses if np.ndim(loss) == 0]
    return [*lengths, *losses, *(value for a in lengths for b in totals for value in (a + C * b, C * a + b))]


def gini(*p):
    return derived("Gini impurity", np.array(p))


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
    "update rule of linear regression": lambda w, eta, y, y_hat, x: step(
        w, slope(lambda t: metrics.mean_squared_error(y, y_hat + t * x) / 2, 0), eta
    ),
    "least mean squares rule": lambda w, eta, y, y_hat, x: step(w, squared_slopes(y, y_hat) * x, eta),
    "cost of ridge regression": lambda y, y_hat, w, lambda_: spatial.distance.sqeuclidean(
        [*y, *0 * w], [*y_hat, *lambda_**0.5 * w]
    ),
    "cost of lasso regression": lambda y, y_hat, w, lambda_: (
        spatial.distance.sqeuclidean(y, y_hat) + lambda_ * norm(w, 1)
    ),
    "update rule of logistic regression": lambda w, eta, y, y_hat, x: step(w, np.mean(logit_slopes(y, y_hat) * x), eta),
    "likelihood of logistic regression": lambda X, w, b, y: np.exp(-len(y) * logistic_cost(X, w, b, y)),
    "update rule of perceptron": lambda w, eta, y, y_hat, x: step(
        w, slope(lambda t: (y_hat + t * x - y) ** 2 / 2, 0), eta
    ),
    # The log of a normal or a Laplace prior.
    "L2 regularization": lambda L, w, lambda_, n: (
        L - np.diff(stats.norm.logpdf([0 * w, w], 0, np.sqrt(n / lambda_ / 2)).sum(1))
    ),
    "L1 regularization": lambda L, w, lambda_, n: L - np.diff(stats.laplace.logpdf([0 * w, w], 0, n / lambda_).sum(1)),
    "penalized loss of weight decay": lambda L, w, lambda_, n: derived("L2 regularization", L, w, lambda_ / 2, n),
    "full cost of L2 regularization": lambda y, y_hat, w, lambda_, n: (
        derived("cost of ridge regression", y, y_hat, w, lambda_ * n) / n
    ),
    "full cost of L1 regularization": lambda y, y_hat, w, lambda_, n: (
        derived("cost of lasso regression", y, y_hat, w, lambda_ * n) / n
    ),
    "update rule of L2 regularization": decayed,
    "update rule of weight decay": decayed,
    "update rule of L1 regularization": lambda w, g, eta, lambda_, n: step(
        w, derived("gradient of L1 regularization", g, w, lambda_, n), eta
    ),
    "elastic net": lambda w, L, lambda_1, lambda_2: derived(
        "L2 regularization", derived("L1 regularization", L, w, lambda_1, 1), w, lambda_2, 1
    ),
    "inverted dropout": dropout,
    "dropout": dropout,
    "label smoothing": lambda y, epsilon, K: average(stats.randint.pmf(0, 0, K), y, epsilon),
    "mixup": lambda a, b, lambda_: average(a, b, lambda_),
    "bias-variance decomposition": lambda bias, variance, noise: np.mean(
        np.subtract.outer(bias + np.array([-1, 1]) * variance**0.5, np.array([-1, 1]) * noise**0.5) ** 2
    ),
    "margin of support vector machine": margin,
    "decision function of support vector machine": lambda w, x, b: layer(w, x, b),
    "objective of support vector machine": lambda w, x, b, y, C: (
        2 / margin(w) ** 2 + C * hinge(y * layer(w, x, b)).sum()
    ),
    "objective of soft-margin SVM": lambda w, C, xi: 2 / margin(w) ** 2 + C * norm(xi, 1),
    "functional margin": lambda w, x, b, y: y * distance_to_plane(w, x, b) * norm(w),
    "geometric margin": lambda w, x, b, y: y * distance_to_plane(w, x, b),
    "information gain": lambda H, h, m: np.average(H - h, weights=m),
    "gain ratio": lambda IG, SI: derived("normalized mutual information", IG, SI, SI),
    "cost-complexity pruning": lambda R, alpha, T: derived("L1 regularization", R, np.ones(int(T)), alpha, 1),
    "sample weight update of AdaBoost": lambda w, alpha, y, h, Z: w * derived("exponential loss", y, alpha * h) / Z,
    "update rule of gradient boosting": lambda F, nu, gamma, h: step(F, -gamma * h, nu),
    "regularization term of XGBoost": lambda gamma, T, lambda_, w, alpha: derived(
        "elastic net", w, derived("cost-complexity pruning", 0, gamma, T), alpha, lambda_ / 2
    ),
}

CONVENTIONS = {
    "hypothesis of linear regression": lambda X, w, x, b, y: [
        *scores(w, x, b),
        layer(X, w, b),
        X @ np.linalg.lstsq(X, y)[0],
    ],
    "cost of linear regression": lambda y, y_hat, a, x, b: squared_costs(y, y_hat, np.polyval([a, b], x)),
    "gradient of linear regression": lambda y, y_hat, a, x, b, X: [
        each for fit in (y_hat, np.polyval([a, b], x)) for each in chained(squared_slopes(y, fit), x, X)
    ],
    "update rule of linear regression": lambda w, eta, y, y_hat, x, b, X, g: [
        step(w, g, eta),
        *(each for fit in (y_hat, np.polyval([w, b], x)) for each in descents(w, eta, squared_slopes(y, fit), x, X)),
    ],
    "least mean squares rule": lambda w, eta, y, y_hat, x, X: descents(w, eta, squared_slopes(y, y_hat), x, X),
    "closed form of linear regression": lambda at, x, y: [stats.linregress(x, y).slope, at(X=x[:, None])],
    "one-feature form of normal equation": lambda x, y: [np.linalg.lstsq(x[:, None], y)[0]],
    "cost of ridge regression": penalized(2),
    "cost of lasso regression": penalized(1),
    "closed form of ridge regression": lambda at, lambda_, n: [at(lambda_=lambda_ * k) for k in (n, 2, lambda_)],
    "hypothesis of logistic regression": lambda X, w, x, b: [
        *map(special.expit, scores(w, x, b)),
        layer(X, w, b, "logistic"),
    ],
    "class probability of logistic regression": lambda w, x, b, y: [
        special.expit(label * score) for score in scores(w, x, b) for label in (1, -1, y)
    ],
    "cost of logistic regression": lambda X, w, x, b, y, y_hat: [
        *binary_terms(y, y_hat),
        *reductions(logistic(y * layer(X, w, b))),
        logistic(y * layer(w, x, b)),
    ],
    "gradient of logistic regression": lambda y, y_hat, x, X, n: [
        *chained(slopes := logit_slopes(y, y_hat), x, X),
        slopes / stats.logistic.pdf(special.logit(y_hat)),
        np.outer(x, slopes) / n,
        np.outer(slopes, x) / n,
    ],
    "update rule of logistic regression": lambda w, eta, y, y_hat, x, X, g: [
        step(w, g, eta),
        step(w, -g, eta),
        *descents(w, eta, logit_slopes(y, y_hat), x, X),
    ],
    "likelihood of logistic regression": lambda first, y, y_hat: [np.log(first), np.exp(-binary_terms(y, y_hat)[0])],
    "log-likelihood of logistic regression": lambda y, y_hat: [-each for each in binary_terms(y, y_hat)[:3]],
    # On a mistake with labels of ±1, for the bias, and for a batch.
    "update rule of perceptron": lambda at, y, Y, P, X: [
        *(at(y=label, y_hat=0) for label in (y, 1, -1)),
        at(x=1),
        at(x=1, y_hat=0),
        at(y=Y @ X, y_hat=0, x=1),
        at(y=Y @ X, y_hat=P @ X, x=1),
    ],
    "L2 regularization": penalties(2),
    "penalized loss of weight decay": penalties(2),
    "L1 regularization": penalties(1),
    "full cost of L2 regularization": full_costs(2),
    "full cost of L1 regularization": full_costs(1),
    "gradient of L2 regularization": lambda at, lambda_: [at(lambda_=2 * lambda_)],
    **{
        f"update rule of {name}": lambda at, lambda_, eta: [at(lambda_=2 * lambda_), at(lambda_=lambda_ / eta, n=1)]
        for name in ("L2 regularization", "weight decay")
    },
    "update rule of L1 regularization": lambda w, eta, lambda_: [
        [derived("soft thresholding", z, k * lambda_) for z in w] for k in (eta, 1)
    ],
    "elastic net": lambda at, lambda_, lambda_2, r: [
        at(lambda_2=lambda_2 / 2),
        *(at(lambda_1=lambda_ * mix, lambda_2=lambda_ * (1 - mix) / k) for mix in (r, 1 - r) for k in (1, 2)),
    ],
    # The chance is of keeping, or the scaling waits until test time.
    "inverted dropout": lambda at, p: [at(p=1 - p)],
    "dropout": lambda at, p: [at(p=1 - p), at(p=0), at(p=0, m=p), at(p=0, m=1 - p)],
    # Spread over the wrong classes only, and for the right or a wrong class.
    "label smoothing": lambda at, y, epsilon, K: [
        at(y=label, epsilon=share) for label in (y, 0, 1) for share in (epsilon, epsilon * K / (K - 1))
    ],
    "margin of support vector machine": margins,
    "geometric margin": margins,
    "decision function of support vector machine": lambda w, x, b: [*scores(w, x, b), *map(np.sign, scores(w, x, b))],
    "functional margin": lambda w, x, b, y: [y * score for score in scores(w, x, b)],
    "objective of support vector machine": lambda w, x, b, y, C: svm_objectives(
        w, C, [hinge(y * layer(w, x, bias)) for bias in (b, -b)]
    ),
    "objective of soft-margin SVM": lambda w, C, xi: svm_objectives(w, C, [xi, xi**2]),
    "Gini impurity": lambda q, r, p_1, p_2, p_3, p_4, rest: [
        gini(q, r),
        stats.bernoulli.var(q),
        gini(p_1, p_2, rest),
        gini(p_1, p_2, p_3, p_4),
    ],
    # Not halved, as the factor on a right example's weight, and for K classes.
    "learner weight of AdaBoost": lambda at, eta, K: [
        at(eta=2 * eta),
        np.exp(-at(eta=2)),
        at(eta=2) - special.logit(1 / K),
    ],
    "sample weight update of AdaBoost": lambda at: [at(y=1, h=h) for h in (-1, 0, 1)],
    "update rule of gradient boosting": lambda at, F, G, H: [
        at(F=start, gamma=1, h=h) for start in (F, 0) for h in (G @ H, H.sum())
    ],
    "split gain of XGBoost": lambda at, gamma: [2 * at(gamma=gamma / 2)],
    "regularization term of XGBoost": lambda at, lambda_, w, alpha: [at(lambda_=2 * lambda_) - alpha * size(w, 1)],
    "variance of bagging": lambda at: [at(rho=0)],
}
