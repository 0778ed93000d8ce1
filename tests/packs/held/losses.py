"""Losses and regression metrics."""

import numpy as np
from packs.held import derived
from packs.held.tools import (
    average,
    cellwise,
    gradient,
    integral,
    layer,
    reductions,
    slope,
)
from scipy import optimize, signal, spatial, special, stats
from sklearn import metrics


def soft_log_loss(y, y_hat):
    """Each fractional label is a weighted positive and a weighted negative."""
    return metrics.log_loss([1] * len(y) + [0] * len(y), [*y_hat, *y_hat], sample_weight=[*y, *(1 - y)])


def cross_entropy(y, z):
    return stats.entropy(y) + stats.entropy(y, special.softmax(z))


def hinge(margin):
    """The least slack that lifts each margin to one."""
    margin = np.ravel(margin)
    return optimize.linprog(np.ones(margin.size), -np.eye(margin.size), margin - 1).x


def by_margin(loss):
    """For each example, summed or averaged, or of a dot product."""
    return lambda y, y_hat: [*reductions(loss(y * y_hat)), loss(y @ y_hat)]


def logistic(margin):
    return -special.log_expit(margin)


def binary_terms(y, p):
    """Both labels' terms, the positive one's alone, and each where the label is known."""
    positive, negative = -stats.bernoulli.logpmf(1, p), -stats.bernoulli.logpmf(0, p)
    return [
        value
        for terms in (y * positive + (1 - y) * negative, y * positive, positive, negative)
        for value in reductions(terms)
    ]


def chained(slopes, x, X):
    """A loss's slopes at the predictions, carried on to a bias, one weight or all of them, summed or averaged."""
    ends = [
        slopes,
        slopes.sum(),
        slopes * x,
        slope(lambda t: slopes @ (t * x), 0),
        gradient(lambda t: slopes @ X @ t, X[0]),
    ]
    return [end / n for end in ends for n in (1, len(slopes))]


def focal(p, gamma, alpha):
    """The log loss, scaled down by the chance of gamma misses in a row."""
    return -alpha * stats.beta.sf(p, 1, gamma) * stats.bernoulli.logpmf(1, p)


def triplet(d_p, d_n, alpha):
    return alpha * hinge((d_n - d_p) / alpha)


def contrastive(y, d, m, power=2):
    return average(d**power, triplet(0, d, m).item() ** power, y)


def dice(overlap, size, smoothing):
    """One less the F1 score of soft counts, with the smoothing counted as half a hit."""
    missed = (size - 2 * overlap) / 2
    return 1 - derived("F1 score", overlap + smoothing / 2, missed, missed, 1)


def dice_losses(y, y_hat, epsilon):
    cells = [[dice(a * b, a + b, smoothing) for a, b in zip(y, y_hat, strict=True)] for smoothing in (epsilon, 1)]
    return [dice(y @ y_hat, y @ y + y_hat @ y_hat, epsilon), dice(y @ y_hat, sum(y + y_hat) + epsilon, 0), *cells]


def log_cosh(y, y_hat):
    """Its slope is the tanh of the error."""
    return sum(integral(np.tanh, 0, error) for error in y_hat - y)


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
    "loss form of mean squared error": lambda y, y_hat: metrics.mean_squared_error(y, y_hat),
    "loss form of mean absolute error": lambda y, y_hat: metrics.mean_absolute_error(y, y_hat),
    "log-cosh loss": log_cosh,
    "epsilon-insensitive loss": lambda y, y_hat, epsilon: abs(y - y_hat - np.clip(y - y_hat, -epsilon, epsilon)),
    "squared hinge loss": lambda y, y_hat: np.mean(hinge(y * y_hat) ** 2),
    "exponential loss": lambda y, y_hat: np.expm1(logistic(y * y_hat)),
    "perceptron loss": lambda y, y_hat: hinge(y * y_hat + 1),
    "focal loss": focal,
    "triplet loss": triplet,
    "embedding form of triplet loss": lambda a, p, q, alpha: triplet(
        *spatial.distance.cdist([a], [p, q], "sqeuclidean")[0], alpha
    ),
    "contrastive loss": lambda y, d, m: contrastive(y, d, m),
    "Dice loss": lambda y, y_hat, epsilon: dice(y @ y_hat, sum(y + y_hat), epsilon),
    "symmetric mean absolute percentage error": lambda y, y_hat: 2 * spatial.distance.canberra(y, y_hat) / len(y),
    "mean bias error": lambda y, y_hat: stats.ttest_rel(y_hat, y).statistic * stats.sem(y_hat - y),
    "relative absolute error": lambda y, y_hat: (
        metrics.mean_absolute_error(y, y_hat) / derived("mean absolute deviation", y)
    ),
    "peak signal-to-noise ratio": lambda R, MSE: signal.bode(([R], [MSE**0.5]), [1])[1],
}

CONVENTIONS = {
    **{
        title: lambda y, y_hat: reductions(cellwise(spatial.distance.sqeuclidean, y, y_hat))
        for title in ("loss form of mean squared error", "Brier score")
    },
    **{
        f"{aspect}mean absolute error": lambda y, y_hat: reductions(cellwise(spatial.distance.cityblock, y, y_hat))
        for aspect in ("", "loss form of ")
    },
    "log-cosh loss": lambda y, y_hat: reductions(cellwise(log_cosh, y, y_hat)),
    # Over the degrees of freedom that a fit leaves.
    "mean squared error": lambda first, y, y_hat, n: [
        cellwise(spatial.distance.sqeuclidean, y, y_hat),
        *(first * n / (n - k) for k in (1, 2)),
    ],
    "root mean squared error": lambda first, n: [first * np.sqrt(n / (n - 2))],
    "derivative of mean squared error": lambda first, n, x, X: chained(n * first, x, X),
    "derivative of mean absolute error": lambda first, n: reductions(n * first),
    # One branch alone.
    "Huber loss": lambda at, r, delta: [
        at(delta=99),
        np.polyval(np.polyfit([9, 10], special.huber(delta, [9, 10]), 1), abs(r)),
    ],
    "quantile loss": lambda at, y, y_hat, r: [
        *reductions(cellwise(lambda a, b: at(y=a, y_hat=b), y, y_hat)),
        r * at(y=[1], y_hat=[0]),
        -r * at(y=[0], y_hat=[1]),
    ],
    "epsilon-insensitive loss": lambda first: reductions(first),
    # With labels of ±1, it is the logistic loss of the margin.
    "binary cross-entropy": lambda y, y_hat, z: [
        *binary_terms(y, y_hat),
        *by_margin(logistic)(y, y_hat),
        *by_margin(logistic)(y, z),
    ],
    "derivative of binary cross-entropy": lambda first, y_hat, x, X: chained(
        first * stats.logistic.pdf(special.logit(y_hat)), x, X
    ),
    "hinge loss": lambda y, y_hat, w, x, b: [
        *by_margin(hinge)(y, y_hat),
        *reductions(hinge(y * layer(w, x, b))),
        hinge(y * layer(w, x, -b)),
    ],
    "squared hinge loss": by_margin(lambda margin: hinge(margin) ** 2),
    "exponential loss": by_margin(lambda margin: np.expm1(logistic(margin))),
    "perceptron loss": lambda y, y_hat: [*by_margin(lambda margin: hinge(margin + 1))(y, y_hat), -y @ y_hat],
    "focal loss": lambda at, y, p, alpha: [
        sum(at()),
        y @ at(),
        y * at() + (1 - y) * at(p=1 - p, alpha=1 - alpha),
        y * at(alpha=1) + (1 - y) * at(p=1 - p, alpha=1),
    ],
    "triplet loss": lambda at, d_p, d_n: [at(d_p=d_p**2, d_n=d_n**2)],
    "embedding form of triplet loss": lambda a, p, q, alpha: [triplet(*spatial.distance.cdist([a], [p, q])[0], alpha)],
    "contrastive loss": lambda y, d, m: [contrastive(label, d, m, power) for label in (y, 1 - y) for power in (1, 2)],
    "Dice loss": dice_losses,
    "softmax cross-entropy": lambda z: [-special.log_softmax(z)],
    "gradient of softmax cross-entropy": lambda at, y, y_hat: [
        slope(lambda p: -special.xlogy(y, p), y_hat, 1e-6),
        np.diag([at(y=row) for row in np.eye(len(y))]),
    ],
    "negative log-likelihood": binary_terms,
    "symmetric mean absolute percentage error": lambda first: [first / 2],
    "mean bias error": lambda first: [-first],
    # A bare log is checked as the natural one.
    "peak signal-to-noise ratio": lambda first: [first * np.log(10)],
}
