import numpy as np
import pytest
from oracles import assert_agrees
from scipy import spatial, stats
from sklearn import metrics

ORACLES = {
    "regression slope": lambda x, y: stats.linregress(x, y).slope,
    "regression intercept": lambda x, y: stats.linregress(x, y).intercept,
    "residual sum of squares": lambda y, y_hat: spatial.distance.sqeuclidean(y, y_hat),
    "explained sum of squares": lambda y, y_hat: spatial.distance.sqeuclidean(y_hat, np.full(5, y.mean())),
    "total sum of squares": lambda y: np.var(y) * len(y),
    "coefficient of determination": lambda y, y_hat: metrics.r2_score(y, y_hat),
    "slope of simple linear regression": lambda x, y: stats.linregress(x, y).slope,
    "intercept of simple linear regression": lambda x, y: stats.linregress(x, y).intercept,
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
