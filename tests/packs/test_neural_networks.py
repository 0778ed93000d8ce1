"""Sizes are held to arrays that are really built, and the rest to SciPy and scikit-learn."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from oracles import assert_agrees
from scipy import signal, special, stats
from sklearn.neural_network import MLPRegressor


def dilated(size, step):
    return signal.upfirdn([1], np.ones(int(size)), up=int(step))


def windows(n, f, p, s, d):
    return len(sliding_window_view(np.pad(np.ones(int(n)), int(p)), len(dilated(f, d)))[:: int(s)])


def transposed(n, f, p, s, d, a):
    return len(np.convolve(dilated(n, s), dilated(f, d))[int(p) : -int(p)]) + a


def dense_parameters(n_in, n_out):
    model = MLPRegressor(hidden_layer_sizes=(int(n_out),)).partial_fit(np.ones((2, int(n_in))), [0, 1])
    return model.coefs_[0].size + model.intercepts_[0].size


def attention(Q, K, V, M, d_k):
    weights = special.softmax(np.inner(Q, K) / np.sqrt(d_k) + M, axis=1)
    return [np.average(V, axis=0, weights=row) for row in weights]


def divergence(mu, sigma):
    def one(latent):
        return -latent.entropy() - latent.expect(stats.norm.logpdf)

    return sum(one(stats.norm(*pair)) for pair in zip(mu, sigma, strict=True))


ORACLES = {
    "convolution output size": windows,
    "output size of convolutional layer": windows,
    "output size of pooling layer": windows,
    "output size of transposed convolution": transposed,
    "effective kernel size": lambda k, d: len(dilated(k, d)),
    "receptive field": lambda r, k, j: len(np.convolve(np.ones(int(r)), dilated(k, j))),
    "parameter count of fully connected layer": dense_parameters,
    "parameter count of recurrent neural network": lambda n, m: dense_parameters(n + m, n),
    "parameter count of long short-term memory": lambda n, m: dense_parameters(n + m, 4 * n),
    "parameter count of gated recurrent unit": lambda n, m: dense_parameters(n + m, 3 * n),
    "parameter count of convolutional layer": lambda f, C_in, C_out: dense_parameters(f * f * C_in, C_out),
    "dot-product attention": attention,
    "scaled dot-product attention": attention,
    "attention weights": lambda s: special.softmax(s),
    "context vector": lambda alpha, h: np.average(h, weights=alpha),
    "KL term of variational autoencoder": divergence,
    "reparameterization trick": lambda mu, sigma, epsilon: stats.norm(mu, sigma).ppf(stats.norm.cdf(epsilon)),
    "exponentially weighted average": lambda beta, v, x: signal.lfilter([1 - beta], [1, -beta], [x], zi=[beta * v])[0],
    "cosine annealing": lambda t, T, eta_min, eta_max: np.interp(
        signal.windows.hann(2 * int(T) + 1)[int(T + t)], [0, 1], [eta_min, eta_max]
    ),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_libraries(title):
    assert_agrees(title, ORACLES[title])
