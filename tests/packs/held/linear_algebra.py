import numpy as np
from numpy.linalg import norm
from packs.held.tools import (
    gradient,
)
from scipy import linalg, spatial


def other_norms(at, x, y, a, b, c):
    """Of a difference, and of a vector given by its cells."""
    return [at(x=x - y), at(x=np.array([a, b, c]))]


def quadratic_gradients(A, x, b):
    """Halved or with a linear term. A symmetric matrix is its own transpose, so either half may stand for both."""
    halves = [gradient(lambda v: x @ A @ v, x), gradient(lambda v: v @ A @ x, x)]
    return [
        scale * half + sign * b for half in (*halves, np.mean(halves, 0)) for scale in (1, 2) for sign in (0, 1, -1)
    ]


def reflection(v):
    basis = np.c_[v, linalg.null_space([v])]
    return basis @ np.diag([-1, 1, 1]) @ np.linalg.inv(basis)


ORACLES = {
    "Euclidean norm": lambda x: np.linalg.norm(x),
    "L1 norm": lambda x: np.linalg.norm(x, 1),
    "p-norm": lambda x, p: np.linalg.norm(x, p),
    "infinity norm": lambda x: np.linalg.norm(x, np.inf),
    "unit vector": lambda x: linalg.polar(x[:, None])[0].ravel(),
    "Frobenius norm": lambda A: np.linalg.norm(A),
    "Moore-Penrose pseudoinverse": lambda A: np.linalg.pinv(A),
    "projection matrix": lambda A: linalg.orth(A) @ linalg.orth(A).T,
    "dot product": lambda a, b: np.dot(a, b),
    "angle between two vectors": lambda a, b: np.arccos(1 - spatial.distance.cosine(a, b)),
    "vector projection": lambda a, b: b * np.linalg.lstsq(b[:, None], a)[0],
    "scalar projection": lambda a, b: np.linalg.norm(a) * (1 - spatial.distance.cosine(a, b)),
    "Rayleigh quotient": lambda A, x: np.linalg.lstsq(x[:, None], A @ x)[0].item(),
    "gradient of a quadratic form": lambda A, x: gradient(lambda v: v @ A @ v, x),
    "gradient of a squared norm": lambda x: gradient(lambda v: v @ v, x),
    "gradient of the log-determinant": lambda A: gradient(lambda M: np.linalg.slogdet(M)[1], A),
    "determinant of a 2x2 matrix": lambda a, b, c, d: np.linalg.det([[a, b], [c, d]]),
    "inverse of a 2x2 matrix": lambda a, b, c, d: np.linalg.inv([[a, b], [c, d]]),
    "2D rotation matrix": lambda theta: linalg.expm([[0, -theta], [theta, 0]]),
    "determinant of a 3x3 matrix": lambda a_11, a_12, a_13, a_21, a_22, a_23, a_31, a_32, a_33: np.linalg.det(
        [[a_11, a_12, a_13], [a_21, a_22, a_23], [a_31, a_32, a_33]]
    ),
    "square of Euclidean norm": lambda x: norm(x) ** 2,
    "cosine of angle between two vectors": lambda a, b: 1 - spatial.distance.cosine(a, b),
    "Householder reflection": reflection,
}


CONVENTIONS = {
    **dict.fromkeys(["Euclidean norm", "square of Euclidean norm", "L1 norm"], other_norms),
    **{title: lambda at, x, y: [at(x=x - y)] for title in ("p-norm", "infinity norm")},
    "Moore-Penrose pseudoinverse": lambda at, W: [at(A=W)],
    "projection matrix": lambda at, A, b: [A @ A.T @ at(), at(A=b[:, None])],
    # Bars for norms, which are also read cell by cell; the other way round; and onto a unit vector.
    "unit vector": lambda x: [np.sign(x)],
    "dot product": lambda first, a, b: [first * abs(a * b) / norm(a) / norm(b)],
    "cosine of angle between two vectors": lambda first, a, b: [first * norm(a) * norm(b) / abs(a * b)],
    "vector projection": lambda at, a, b: [at(a=b, b=a), at() * norm(b) ** 2, at() * norm(b) ** 2 / b**2],
    "scalar projection": lambda at, a, b: [at(a=b, b=a), at() * norm(b) / abs(b), at() * abs(a) / norm(a)],
    "gradient of a quadratic form": quadratic_gradients,
    "gradient of a squared norm": lambda first, A, x, b: [
        first / 2,
        *(gradient(lambda v: norm(A @ v - b) ** 2, x) / k for k in (1, 2)),
    ],
    "gradient of the log-determinant": lambda first: [first.T],
    "2D rotation matrix": lambda at, theta: [at(theta=-theta)],
    "determinant of a 3x3 matrix": lambda at: [at(a_21=0, a_31=0, a_32=0)],
    "Householder reflection": lambda first, v: [np.eye(3) + (first - np.eye(3)) * norm(v) ** 2],
}
