import numpy as np
from packs.held import derived
from packs.held.tools import (
    gradient,
    slope,
)
from scipy import special, stats


def swish(x, beta):
    return x * stats.logistic.cdf(x, scale=1 / beta)


def elu(x, alpha):
    return np.where(x > 0, x, alpha * special.expm1(x))


def softmax_slopes(x, p, y, g):
    """The Jacobian and its entries, and the chain rule through it from a loss."""
    jacobian = np.array([gradient(lambda t, i=i: special.softmax(t)[i], x) for i in range(len(x))])
    log_slopes = [slope(lambda t, i=i: -special.log_softmax(x + t * np.eye(len(x))[i])[i], 0) for i in range(len(x))]
    from_loss = gradient(lambda t: -y @ special.log_softmax(t), x)
    return [
        jacobian,
        np.diag(jacobian),
        g @ jacobian,
        from_loss,
        log_slopes,
        *(-w * slope(np.log, p, 1e-6) for w in (y, 1)),
    ]


def softmax_slope(p, q, delta):
    """Each share is exp(z) over a sum in which the moving logit has the share q."""
    return slope(lambda t: p * np.exp(delta * t) / (1 - q + q * np.exp(t)), 0)


ORACLES = {
    "sigmoid": lambda x: special.expit(x),
    "derivative of sigmoid": lambda x: stats.logistic.pdf(x),
    "tanh": lambda x: np.tanh(x),
    "derivative of tanh": lambda x: slope(np.tanh, x),
    "rectified linear unit": lambda x: np.clip(x, 0, None),
    "derivative of rectified linear unit": lambda x: np.heaviside(x, 0),
    "softplus": lambda x: np.logaddexp(0, x),
    "derivative of softplus": lambda x: slope(special.softplus, x),
    "derivative of softsign": lambda x: slope(lambda t: t / (1 + abs(t)), x),
    "softmax": lambda x, tau: special.softmax(x / tau),
    "logit": lambda p: special.logit(p),
    "leaky ReLU": lambda x, alpha: np.interp(x, [-9, 0, 9], [-9 * alpha, 0, 9]),
    "derivative of leaky ReLU": lambda x, alpha: slope(lambda t: np.maximum(t, alpha * t), x),
    "derivative of exponential linear unit": lambda x, alpha: slope(lambda t: elu(t, alpha), x),
    "Gaussian error linear unit": lambda x: x * stats.norm.cdf(x),
    "swish": swish,
    "derivative of swish": lambda x, beta: slope(lambda t: swish(t, beta), x),
    "ReLU6": lambda x: np.clip(x, 0, 6),
    "hard tanh": lambda x: np.clip(x, -1, 1),
    "log-sigmoid": lambda x: special.log_expit(x),
    "log-softmax": lambda x: special.log_softmax(x),
    "log-sum-exp": lambda x: special.logsumexp(x),
    "softsign": lambda x: np.sign(x) * special.expit(np.log(abs(x))),
    "derivative of softmax": softmax_slope,
    "exponential linear unit": elu,
    "scaled exponential linear unit": lambda x, alpha, lambda_: lambda_ * elu(x, alpha),
    "mish": lambda x: x * (2 * special.expit(2 * special.softplus(x)) - 1),
    "gated linear unit": lambda x, W, b, V, c: (
        derived("pre-activation of fully connected layer", W, x, b)
        * stats.logistic.cdf(derived("pre-activation of fully connected layer", V, x, c))
    ),
}


CONVENTIONS = {
    "derivative of softmax": lambda at, p, y, g: [at(delta=0), *softmax_slopes(np.log(p), p, y, g)],
    # One branch alone.
    "exponential linear unit": lambda x, alpha: [alpha * special.expm1(x)],
    "derivative of exponential linear unit": lambda x, alpha: [slope(lambda t: alpha * special.expm1(t), x)],
    "scaled exponential linear unit": lambda x, alpha, lambda_: [lambda_ * alpha * special.expm1(x), lambda_ * x],
    # The published logistic approximations of the normal CDF.
    "Gaussian error linear unit": lambda x: [
        x * special.expit(4 * stats.norm.pdf(0) * np.polyval([0.044715, 0, 1, 0], x)),
        swish(x, 1.702),
    ],
    "gated linear unit": lambda at, W, V: [at(W=W.T, V=V.T)],
}
