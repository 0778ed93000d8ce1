"""Distances, kernels and feature scaling."""

import numpy as np
from numpy.linalg import norm
from packs.held import derived
from packs.held.tools import (
    cellwise,
)
from scipy import special, stats
from scipy.spatial import distance
from sklearn import preprocessing
from sklearn.gaussian_process.kernels import RBF, DotProduct
from sklearn.metrics import pairwise


def standardized(x, gamma, beta, epsilon):
    """Epsilon inflates the variance, which shrinks the z-scores."""
    return gamma * stats.zscore(x) / np.sqrt(1 + epsilon / np.var(x)) + beta


def by_coordinates(at, u, v, p_1, p_2, p_3, q_1, q_2, q_3):
    """In one, two and three dimensions."""
    return [
        cellwise(distance.euclidean, u, v),
        at(u=[p_1, p_2], v=[q_1, q_2]),
        at(u=[p_1, p_2, p_3], v=[q_1, q_2, q_3]),
    ]


def cosines(u, v):
    """With bars for norms, with the dot left out, and for unit vectors."""
    cosine, lengths = 1 - distance.cosine(u, v), norm(u) * norm(v)
    return np.array([cosine * lengths / abs(u * v), u * v / lengths]), cosine * lengths


def standardizations(at, x, gamma, beta, epsilon):
    """Epsilon outside the root, and the last step alone."""
    return [at(epsilon=(np.std(x) + epsilon) ** 2 - np.var(x)), np.polyval([gamma, beta], x)]


def kernels(at, u, v, **changed):
    """Of whole vectors, and of one cell at a time."""
    return [at(**changed), cellwise(lambda a, b: at(u=a, v=b, **changed), u, v)]


def feature_scalings(x):
    column = x[:, None]
    return [
        preprocessing.minmax_scale(x, (-1, 1)),
        derived("mean normalization", x),
        stats.zscore(x),
        preprocessing.scale(x, with_std=False),
        preprocessing.scale(x, with_mean=False),
        preprocessing.maxabs_scale(x),
        preprocessing.maxabs_scale(x) - 1,
        *(preprocessing.normalize([x], kind) for kind in ("l1", "l2")),
        preprocessing.normalize(column),
        special.boxcox1p(x, 0),
    ]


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
    "robust scaling": lambda x, Q_1, median, Q_3: (
        preprocessing.RobustScaler().fit(np.c_[[0, Q_1, median, Q_3, 9]]).transform(x[:, None])
    ),
    "RMS normalization": lambda x, gamma, epsilon: standardized(np.r_[x, -x], gamma, 0, epsilon)[: len(x)],
    "density form of radial basis function kernel": lambda s, sigma: stats.norm.pdf(s, 0, sigma),
}


CONVENTIONS = {
    **dict.fromkeys(["Euclidean distance", "Manhattan distance", "Chebyshev distance"], by_coordinates),
    "cosine similarity": lambda u, v: [*cosines(u, v)[0], cosines(u, v)[1]],
    "cosine distance": lambda u, v: 1 - cosines(u, v)[0],
    "min-max scaling": lambda at: [at(a=-1, b=1)],
    "mean normalization": lambda x: [preprocessing.scale(x, with_std=False), stats.zscore(x)],
    # Where the greatest value is also the largest in size.
    "max-abs scaling": lambda first, x: [first * norm(x, np.inf) / abs(x.max())],
    "robust scaling": lambda first, x, Q_1, Q_3: [np.polyval(np.polyfit([Q_1, Q_3], [0, 1], 1), x)],
    "unit vector scaling": lambda x: [preprocessing.normalize(x[:, None])],
    **{f"{kind} normalization": standardizations for kind in ("batch", "layer", "instance", "group")},
    **{f"variance of {kind} normalization": lambda x: [stats.tvar(x)] for kind in ("batch", "layer")},
    "RMS normalization": lambda at, x, epsilon: [at(epsilon=(stats.pmean(abs(x), 2) + epsilon) ** 2 - np.mean(x**2))],
    "standardization": lambda x, epsilon: [standardized(x, 1, 0, epsilon)],
    "feature scaling": feature_scalings,
    "linear kernel": lambda at, u, v: kernels(at, u, v),
    "polynomial kernel": lambda at, u, v: [*kernels(at, u, v), *kernels(at, u, v, c=1), at(d=2), at(c=1, d=2)],
    "radial basis function kernel": lambda at, u, v, sigma: [
        *kernels(at, u, v),
        at(sigma=sigma / 2**0.5),
        at(sigma=1),
        at(sigma=0.5**0.5),
    ],
    "density form of radial basis function kernel": lambda at, s, t: [
        at(s=s - t),
        at() * at(s=t),
        at() * at(s=t) / at(s=0) ** 2,
        at() / at(s=0),
    ],
    "Laplacian kernel": lambda at, u, v: [*kernels(at, u, v), at(u=[distance.euclidean(u, v)], v=[0])],
    "sigmoid kernel": lambda at, u, v, c: [*kernels(at, u, v), np.tanh(np.arctanh(at(c=0)) - c)],
}
