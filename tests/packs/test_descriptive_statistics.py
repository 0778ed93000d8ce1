import numpy as np
import pytest
from oracles import assert_agrees
from scipy import stats
from sklearn import metrics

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
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
