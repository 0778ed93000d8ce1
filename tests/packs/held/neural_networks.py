"""Sizes are held to arrays that are really built, and the rest to SciPy and scikit-learn."""

from functools import reduce

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.linalg import norm
from packs.held import derived
from packs.held.linear_models import scores, squared_slopes
from packs.held.tools import (
    average,
    cellwise,
    filtered,
    gradient,
    layer,
    reductions,
    root,
    slope,
    stationary,
)
from scipy import signal, special, stats
from sklearn import metrics, preprocessing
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


def output_sizes(at, n, f, s, d):
    """Rounded down, up or not at all, without dilation, and with "same" or full padding."""
    unrounded = [(at(s=1, d=each) - 1) / s + 1 for each in (d, 1)]
    return [*unrounded, at(d=1), np.ceil(unrounded[1]), at(f=1, p=0), n / s, at(p=f - 1, s=1, d=1)]


def padding(f, n=99, s=1, d=1):
    """Half of what the input lacks for as many windows as it has cells."""
    return (len(np.convolve(dilated(n, s), dilated(f, d))) - n) / 2


def paddings(f, n, s, d):
    return [np.ceil(padding(f)), np.floor(padding(f)), padding(f, n, s), padding(f, d=d), 2 * padding(f)]


def weights_only(n_in, n_out):
    return dense_parameters(n_in, n_out) - n_out


def recurrent(activation):
    """A dense layer on the input joined to the state."""
    return lambda W, x, U, h, b: layer(np.c_[W, U], np.r_[x, h], b, activation)


def recurrent_layouts(at, W, U, b, c):
    """With rows for vectors, and with two biases."""
    return [at(W=W.T, U=U.T), at(b=b + c)]


def recurrent_counts(first, n, m):
    """With two biases or none."""
    biases = first / (n + m + 1)
    return [first + biases, first - biases]


def hidden_errors(W, w, delta, s, a, y, g):
    """What reaches a layer from the next or from the loss, times the slope of any activation."""
    arriving = [
        *(gradient(lambda t, M=M: delta @ M @ t, a) for M in (W, W.T)),
        w @ delta,
        w * delta,
        delta,
        g,
        *(k * squared_slopes(y, a) for k in (1, -1, 2)),
    ]
    # The slopes of the sigmoid and of tanh are quadratic in their own values.
    z = np.arange(3.0)
    own = [np.polyval(np.polyfit(f(z), slope(f, z), 2), a) for f in (special.expit, np.tanh)]
    return [error * factor for error in arriving for factor in (1, s, *own, np.heaviside(a, 0))]


def attention_scores(Q, K, d_k):
    """Scaled or not, with rows or columns for vectors, or with the keys already transposed."""
    products = [metrics.pairwise.linear_kernel(*pair) for pair in ((Q, K), (Q.T, K.T), (Q, K.T))]
    scaled = [each / k for each in products for k in (1, np.sqrt(d_k))]
    return [*scaled, *(special.softmax(each, axis=1) for each in scaled)]


def attention_layouts(at, Q, K, V, M, d_k):
    return [at(M=M / np.sqrt(d_k)), V @ at(Q=K.T, K=Q.T, V=np.eye(len(V)), M=0)]


def rotated(pos, i, d, base=10000):
    """The cosine and sine after turning at a rate that falls geometrically from 1 to 1 / base."""
    rate = np.geomspace(1, 1 / base, int(d) + 1)[int(2 * i)]
    return derived("2D rotation matrix", pos * rate)[:, 0]


def feed_forward(x, W_1, W_2, b_1, b_2):
    return np.array([layer(W_2.T, layer(W_1.T, row, b_1, "relu"), b_2) for row in x])


def kalman(P, H, R):
    """The information form."""
    inv = np.linalg.inv
    return inv(inv(P) + H.T @ inv(R) @ H) @ H.T @ inv(R)


def noised(x, alpha_bar, epsilon):
    """A turn from the signal towards the noise keeps the variance."""
    return derived("2D rotation matrix", -np.arccos(np.sqrt(alpha_bar)))[0] @ [x, epsilon]


def denoised(x, alpha_bar, epsilon):
    return root(lambda start: noised(start, alpha_bar, epsilon) - x, -99)


def reversed_step(x, alpha, alpha_bar, epsilon, sigma, z):
    """Tweedie's formula, with the score of the noised image."""
    clean = np.sqrt(alpha_bar) * denoised(x, alpha_bar, epsilon)
    score = slope(lambda t: stats.norm.logpdf(t, clean, np.sqrt(1 - alpha_bar)), x)
    return (x + (1 - alpha) * score) / np.sqrt(alpha) + sigma * z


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
    "pre-activation of artificial neuron": lambda w, x, b: layer(w, x, b),
    "pre-activation of fully connected layer": lambda W, x, b: layer(W, x, b),
    "weight gradient of backpropagation": lambda delta, a, m: gradient(lambda W: delta @ W @ a / m, np.eye(3)),
    "bias gradient of backpropagation": lambda delta, a, m: gradient(lambda b: delta @ (a + b) / m, a),
    "hidden error of backpropagation": lambda W, delta, s: gradient(lambda z: delta @ W @ (s * z), s),
    "residual connection": lambda F, x: derived("Euler's method", x, 1, F),
    "merged weights of low-rank adaptation": lambda W_0, A, B, alpha, r: np.transpose(
        [layer(W_0, x) + layer(B, layer(A, x)) * alpha / r for x in np.eye(3)]
    ),
    "parameter count of low-rank adaptation": lambda r, d, k: weights_only(k, r) + weights_only(r, d),
    "feature map of convolutional layer": lambda x, w, b: layer(np.diag(w), x, b),
    "padding of convolutional layer": lambda f: padding(f),
    "same padding": lambda f: padding(f),
    "parameter count of depthwise separable convolution": lambda f, C_in, C_out: (
        C_in * weights_only(f * f, 1) + weights_only(C_in, C_out)
    ),
    **dict.fromkeys(
        ["hidden state of recurrent neural network", "candidate of long short-term memory"], recurrent("tanh")
    ),
    **dict.fromkeys(
        ["forget gate of long short-term memory", "update gate of gated recurrent unit"], recurrent("logistic")
    ),
    **{
        f"gate on joined inputs of {cell}": lambda W, h, x, b: layer(W, [h, x], b, "logistic")
        for cell in ("long short-term memory", "gated recurrent unit")
    },
    "candidate on joined inputs of long short-term memory": lambda W, h, x, b: layer(W, [h, x], b, "tanh"),
    "cell state of long short-term memory": lambda f, c, i, g: filtered(c, g, f, i),
    "hidden state of long short-term memory": lambda o, c: average(derived("tanh", c), 0, o),
    "hidden state of gated recurrent unit": lambda z, h, g: average(g, h, z),
    "candidate of gated recurrent unit": lambda W, x, U, h, b, r: recurrent("tanh")(W, x, U @ np.diag(r), h, b),
    "attention weights of scaled dot-product attention": lambda Q, K, M, d_k: attention(Q, K, np.eye(3), M, d_k),
    "attention scores of scaled dot-product attention": lambda Q, K, M, d_k: (
        metrics.pairwise.linear_kernel(Q, K) / norm(np.ones(int(d_k))) + M
    ),
    "score of additive attention": lambda v, W, s, U, h, b: layer(v, recurrent("tanh")(W, s, U, h, b)),
    "head dimension of multi-head attention": lambda d, h: np.mean(
        [len(head) for head in np.array_split(np.ones(int(d)), int(h))]
    ),
    "parameter count of multi-head attention": lambda d: weights_only(d, 3 * d) + weights_only(d, d),
    "sinusoidal positional encoding": lambda pos, i, d: rotated(pos, i, d)[1],
    "position-wise feed-forward network": feed_forward,
    "Kalman gain": kalman,
    "value function of generative adversarial network": lambda r, f: (
        -2 * metrics.log_loss([1] * len(r) + [0] * len(f), [*r, *f])
    ),
    "generator loss of generative adversarial network": lambda f: metrics.log_loss([1] * len(f), f, labels=[0, 1]),
    "optimal discriminator of generative adversarial network": lambda p_data, p_g: stationary(
        lambda D: [p_data, p_g] @ stats.bernoulli.logpmf([1, 0], D), 0.01, 0.99
    ),
    "forward process of denoising diffusion probabilistic model": noised,
    "reverse process of denoising diffusion probabilistic model": reversed_step,
    "classifier-free guidance": lambda u, c, w: np.polyval(np.polyfit([0, 1], [u, c], 1), w),
    "Gumbel-softmax": lambda p, g, tau: preprocessing.normalize([(p * np.exp(g)) ** (1 / tau)], "l1"),
    # The negated cost: the reconstruction loss, with the divergence as a penalty.
    "evidence lower bound": lambda R, beta, K: -derived("L1 regularization", -R, np.array([K]), beta, 1),
}

CONVENTIONS = {
    "KL term of variational autoencoder": lambda mu, sigma: [cellwise(divergence, mu, sigma)],
    "pre-activation of artificial neuron": scores,
    "pre-activation of fully connected layer": lambda at, W: [at(W=W.T)],
    "parameter count of fully connected layer": lambda n_in, n_out: [weights_only(n_in, n_out)],
    "weight gradient of backpropagation": lambda first: [first.T, np.diag(first), np.trace(first)],
    "bias gradient of backpropagation": lambda first: reductions(first),
    "hidden error of backpropagation": hidden_errors,
    "residual connection": lambda first: [derived("rectified linear unit", first)],
    "parameter count of low-rank adaptation": lambda at, d: [at(k=d)],
    **dict.fromkeys(["output size of convolutional layer", "convolution output size"], output_sizes),
    "output size of pooling layer": lambda at, n, f, s, d: [
        *output_sizes(at, n, f, s, d),
        at(p=0, s=f, d=1),
        n / f,
        n / 2,
    ],
    "output size of transposed convolution": lambda at, s: [at(d=1), at(d=1, f=s + 2, p=1, a=0)],
    # Without biases, for an oblong or one-dimensional filter, and for one filter.
    "parameter count of convolutional layer": lambda at, f, k_h, k_w, C_in, C_out: [
        at(C_out=1),
        *(at(f=1, C_in=cells * C_in) - less for cells in (f * f, k_h * k_w, f) for less in (0, C_out)),
    ],
    "feature map of convolutional layer": lambda first, x, w, b: [
        signal.correlate(x, w, "valid") + b,
        derived("rectified linear unit", first),
    ],
    **dict.fromkeys(["padding of convolutional layer", "same padding"], paddings),
    # Through several layers, or back from the output.
    "receptive field": lambda at, r, k, L, K, J: [
        at(r=1, j=L),
        at(r=k, k=r),
        at(j=J.prod()),
        *(len(reduce(np.convolve, map(dilated, K, jumps))) for jumps in (J, [1] * len(K))),
    ],
    "parameter count of depthwise separable convolution": lambda first, C_in, C_out: [
        first + C_out,
        first + C_in + C_out,
        weights_only(C_in, C_out),
        first - weights_only(C_in, C_out),
    ],
    "hidden state of recurrent neural network": lambda at, W, x, U, h, b, c: [
        *recurrent_layouts(at, W, U, b, c),
        *(recurrent(name)(W, x, U, h, b) for name in ("logistic", "relu", "identity")),
        layer(U, h),
        layer(U.T, h),
    ],
    **{f"{part} of long short-term memory": recurrent_layouts for part in ("forget gate", "candidate")},
    "update gate of gated recurrent unit": lambda at, W, U: [at(W=W.T, U=U.T)],
    "parameter count of recurrent neural network": lambda first, n, m, k: [
        *recurrent_counts(first, n, m),
        first + dense_parameters(n, k),
        weights_only(n + m, n) + weights_only(n, k),
    ],
    **{f"parameter count of {cell}": recurrent_counts for cell in ("long short-term memory", "gated recurrent unit")},
    "hidden state of long short-term memory": lambda o, c: [average(c, 0, o)],
    "hidden state of gated recurrent unit": lambda at, z: [at(z=1 - z)],
    # The reset comes after the product.
    "candidate of gated recurrent unit": lambda at, U, r, b: [
        at(U=np.diag(r) @ U, r=np.ones(3), b=bias) for bias in (b, r * b)
    ],
    **dict.fromkeys(["dot-product attention", "scaled dot-product attention"], attention_layouts),
    "attention weights of scaled dot-product attention": lambda Q, K, V, M, d_k: [
        *attention_scores(Q, K, d_k),
        attention(Q, K, V, M, d_k),
    ],
    "attention scores of scaled dot-product attention": attention_scores,
    "parameter count of multi-head attention": lambda d: [4 * dense_parameters(d, d), weights_only(d, 3 * d)],
    # With another base, or with i counting cells and not pairs.
    "sinusoidal positional encoding": lambda pos, i, d, n: [
        *rotated(pos, i, d),
        *rotated(pos, i, d, n),
        rotated(pos, i / 2, d)[1],
        rotated(pos, (i - 1) / 2, d)[0],
    ],
    "position-wise feed-forward network": lambda at, x, W_1, W_2: [at(x=x.T, W_1=W_1.T, W_2=W_2.T).T],
    # From the updated covariance, and where the state is observed directly.
    "Kalman gain": lambda at, P, H, R: [
        np.linalg.solve(R.T, H @ P.T).T,
        at(H=np.eye(3)),
        [kalman(np.array([[p]]), np.eye(1), np.array([[r]])) for p, r in zip(P.flat, R.flat, strict=True)],
    ],
    "value function of generative adversarial network": lambda r, f: [
        stats.bernoulli.logpmf(1, r) + stats.bernoulli.logpmf(0, f)
    ],
    # Saturating or not, and as a score to maximize.
    "generator loss of generative adversarial network": lambda f: [
        each
        for terms in (-stats.bernoulli.logpmf(1, f), *stats.bernoulli.logpmf([[0], [1]], f))
        for each in reductions(terms)
    ],
    "forward process of denoising diffusion probabilistic model": lambda at, x, alpha, alpha_bar, sigma, epsilon: [
        at(alpha_bar=alpha),
        denoised(x, alpha_bar, epsilon),
        *(derived("reparameterization trick", k * x, sigma, epsilon) for k in (1, alpha)),
    ],
    "classifier-free guidance": lambda at, w: [at(w=w + 1)],
}
