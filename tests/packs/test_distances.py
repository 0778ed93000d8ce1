"""Distances, kernels and feature scaling."""

import numpy as np
import pytest
from oracles import assert_agrees
from scipy import stats
from scipy.spatial import distance
from sklearn import preprocessing
from sklearn.gaussian_process.kernels import RBF, DotProduct
from sklearn.metrics import pairwise


def standardized(x, gamma, beta, epsilon):
    """Epsilon inflates the variance, which shrinks the z-scores."""
    return gamma * stats.zscore(x) / np.sqrt(1 + epsilon / np.var(x)) + beta


ORACLES = {
    "Euclidean distance": lambda u, v: distance.euclidean(u, v),
    "squared Euclidean distance": lambda u, v: distance.sqeuclidean(u, v),
    "Manhattan distance": lambda u, v: distance.cityblock(u, v),
    "Chebyshev distance": lambda u, v: distance.chebyshev(u, v),
    "Minkowski distance": lambda u, v, p: distance.minkowski(u, v, p),
    "Canberra distance": lambda u, v: distance.canberra(u, v),
    "Bray-Curtis dissimilarity": lambda u, v: distance.braycurtis(u, v),
    "Mahalanobis distance": lambda u, v, S: distance.mahalanobis(u, v, np.linalg.inv(S)),
    "cosine similarity": lambda u, v: pairwise.cosine_similarity([u], [v]).item(),
    "cosine distance": lambda u, v: distance.cosine(u, v),
    "linear kernel": lambda u, v, c: DotProduct(np.sqrt(c))([u], [v]).item(),
    "polynomial kernel": lambda u, v, d, gamma, c: pairwise.polynomial_kernel([u], [v], d, gamma, c).item(),
    "radial basis function kernel": lambda u, v, sigma: RBF(sigma)([u], [v]).item(),
    "Laplacian kernel": lambda u, v, gamma: pairwise.laplacian_kernel([u], [v], gamma).item(),
    "sigmoid kernel": lambda u, v, gamma, c: pairwise.sigmoid_kernel([u], [v], gamma, c).item(),
    "min-max scaling": lambda x, a, b: np.interp(preprocessing.minmax_scale(x), [0, 1], [a, b]),
    "mean normalization": lambda x: preprocessing.scale(preprocessing.minmax_scale(x), with_std=False),
    "standardization": lambda x, epsilon: stats.zscore(x) / (1 + epsilon / np.std(x)),
    "feature scaling": lambda x: preprocessing.minmax_scale(x),
    "max-abs scaling": lambda x: preprocessing.maxabs_scale(x),
    "unit vector scaling": lambda x: preprocessing.normalize([x])[0],
    "weight normalization": lambda g, v: g * preprocessing.normalize([v])[0],
    **{f"{kind} normalization": standardized for kind in ("batch", "layer", "instance", "group")},
    **{f"mean of {kind} normalization": lambda x: stats.tmean(x) for kind in ("batch", "layer")},
    **{f"variance of {kind} normalization": lambda x: stats.moment(x, 2) for kind in ("batch", "layer")},
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_libraries(title):
    assert_agrees(title, ORACLES[title])
