import numpy as np
from packs.held import derived
from packs.held.tools import (
    root,
    sample,
)
from scipy import spatial, special, stats
from sklearn import metrics


def variances(x, f, p, theta):
    """Of a sample, of weighted data, and of the commonest distributions."""
    n, centre = len(x), x.mean()
    weighted, counted = (np.average((x - centre) ** 2, weights=w) for w in (p, f))
    coin = stats.bernoulli.var(theta)
    return np.array(
        [
            np.var(x, ddof=1),
            np.cov(x, aweights=p, ddof=0),
            weighted,
            np.average(x**2, weights=p) - centre**2,
            counted,
            counted * f.sum() / n,
            counted * f.sum() / (n - 1),
            coin,
            coin / n,
            stats.binom.var(n, theta),
            stats.geom.var(theta),
            stats.randint.var(1, n + 1),
        ]
    )


def means(x, f):
    return [np.average(x, weights=f), np.mean(f * x), stats.randint.mean(1, len(x) + 1)]


def fences(Q_1, Q_3, reach):
    return np.array([Q_1, Q_3]) + np.array([-reach, reach]) * derived("interquartile range", Q_1, Q_3)


def spearman(d):
    """Pearson's r of two rankings, whose covariance follows from the variance of their difference."""
    spread = np.var(stats.rankdata(d, "ordinal"))
    return root(lambda r: spread * np.sum([[1, -r], [-r, 1]]) - np.mean(d**2), -9, 9)


ORACLES = {
    "z-score": lambda x, mu, sigma: stats.zmap([x], [mu - sigma, mu + sigma]).item(),
    "coefficient of variation": lambda sigma, mu: stats.variation([mu - sigma, mu + sigma]),
    "arithmetic mean": lambda x: np.mean(x),
    "variance": lambda x: np.var(x),
    "standard deviation": lambda x: np.std(x),
    "mean absolute deviation": lambda x: metrics.mean_absolute_error(x, np.full(5, x.mean())),
    "root mean square": lambda x: stats.pmean(abs(x), 2),
    "weighted mean": lambda x, w: np.average(x, weights=w),
    "expected value": lambda x, p: np.average(x, weights=p),
    "skewness": lambda x: stats.skew(x),
    "kurtosis": lambda x: stats.kurtosis(x, fisher=False),
    "excess kurtosis": lambda x: stats.kurtosis(x),
    "geometric mean": lambda x: stats.gmean(x),
    "harmonic mean": lambda x: stats.hmean(x),
    "interquartile range": lambda Q_1, Q_3: stats.iqr([0, Q_1, 3.5, Q_3, 10]),
    "covariance": lambda x, y: np.cov(x, y, ddof=0)[0, 1],
    "Pearson correlation coefficient": lambda x, y: stats.pearsonr(x, y).statistic,
    "lower fence": lambda Q_1, Q_3: fences(Q_1, Q_3, 1.5)[0],
    "upper fence": lambda Q_1, Q_3: fences(Q_1, Q_3, 1.5)[1],
    "quartile deviation": lambda Q_1, Q_3: stats.median_abs_deviation([Q_1, Q_3]),
    "Spearman's rank correlation": spearman,
    "Kendall's tau": lambda C, D, n: np.average([1, -1, 0], weights=[C, D, special.comb(n, 2) - C - D]),
    "estimate of mean": lambda x: stats.norm.fit(x)[0],
}


CONVENTIONS = {
    "z-score": lambda at, x_bar, sigma, n: [at(x=x_bar, sigma=stats.sem(sample(0, sigma, n)))],
    "arithmetic mean": lambda x, f, p: [*means(x, f), np.average(x, weights=p)],
    "estimate of mean": means,
    "variance": variances,
    "standard deviation": lambda x, f, p, theta: np.sqrt(abs(variances(x, f, p, theta))),
    "weighted mean": lambda first, w: [first * w.sum()],
    "expected value": lambda x, n, p, theta: [
        np.mean(x),
        stats.binom.mean(n, theta),
        stats.binom.mean(n, 0.5),
        stats.geom.mean(theta),
        stats.nbinom.mean(1, theta),
        stats.nbinom.mean(n, theta, loc=n),
        stats.randint.mean(1, n + 1),
        stats.bernoulli.mean(theta),
        stats.poisson_binom.mean(p),
    ],
    # Corrections for a sample.
    "skewness": lambda first, x, n: [
        first * n / (n - 1),
        stats.skew(x, bias=False) * (np.std(x, ddof=1) / np.std(x)) ** 3,
    ],
    "kurtosis": lambda first, x, n: [stats.kurtosis(x), first * n / (n - 1), first * n / (n - 1) - 3],
    "excess kurtosis": lambda first, n: [(first + 3) * n / (n - 1) - 3],
    "covariance": lambda x, y: [np.cov(x, y)[0, 1]],
    "Pearson correlation coefficient": lambda first, x, y, n: [first * n / (n - 1), 1 - spatial.distance.cosine(x, y)],
    "geometric mean": lambda at, a, b: [at(x=[a, b])],
    "harmonic mean": lambda at, a, b: [at(x=[a, b])],
    "lower fence": lambda Q_1, Q_3: [fences(Q_1, Q_3, 3)[0]],
    "upper fence": lambda Q_1, Q_3: [fences(Q_1, Q_3, 3)[1]],
    "Kendall's tau": lambda C, D: [np.average([1, -1], weights=[C, D])],
}
