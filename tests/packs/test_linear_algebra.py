import numpy as np
import pytest
from oracles import assert_agrees
from scipy import linalg, spatial


def differences(function, at, step=1e-6):
    moves = step * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([function(at + move) - function(at - move) for move in moves], at.shape) / (2 * step)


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
    "gradient of a quadratic form": lambda A, x: differences(lambda v: v @ A @ v, x),
    "gradient of a squared norm": lambda x: differences(lambda v: v @ v, x),
    "gradient of the log-determinant": lambda A: differences(lambda M: np.linalg.slogdet(M)[1], A),
    "determinant of a 2x2 matrix": lambda a, b, c, d: np.linalg.det([[a, b], [c, d]]),
    "inverse of a 2x2 matrix": lambda a, b, c, d: np.linalg.inv([[a, b], [c, d]]),
    "2D rotation matrix": lambda theta: linalg.expm([[0, -theta], [theta, 0]]),
    "determinant of a 3x3 matrix": lambda a_11, a_12, a_13, a_21, a_22, a_23, a_31, a_32, a_33: np.linalg.det(
        [[a_11, a_12, a_13], [a_21, a_22, a_23], [a_31, a_32, a_33]]
    ),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
