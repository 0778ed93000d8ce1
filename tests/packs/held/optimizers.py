"""Steps are held to the problems that they solve, and running averages to SciPy's filters."""

import math

import numpy as np
from numpy.linalg import norm
from packs.held import derived
from packs.held.linear_models import squared_slopes
from packs.held.losses import chained
from packs.held.tools import (
    average,
    evolved,
    filtered,
    layer,
    reductions,
    step,
)
from scipy import optimize, signal, stats


def corrected(moment, decay, t):
    """Divided by what an average that starts from zero makes of a constant 1."""
    return moment / signal.lfilter([1 - decay], [1, -decay], np.ones(int(t)))[-1]


def adaptive(theta, g, eta, s, epsilon):
    return step(theta, g, eta, np.sqrt(s) + epsilon)


def adam(theta, eta, m, v, beta_1, beta_2, t, epsilon):
    return adaptive(theta, corrected(m, beta_1, t), eta, corrected(v, beta_2, t), epsilon)


def epsilon_placements(at, s, epsilon):
    """Under the root or beside it, as a symbol or as 1e-5."""
    return [each for e in (epsilon, 1e-5) for each in (at(epsilon=e), at(s=s + e, epsilon=0))]


def velocities(v, g, beta, eta):
    """The gradient is damped or not, carries the learning rate or not, and has either sign."""
    return [
        filtered(v, g, decay, gain * rate) for decay in (beta, 0.9) for gain in (1, -1, 1 - beta) for rate in (1, eta)
    ]


def momentum_steps(theta, v, g, beta, eta):
    """By the old velocity, by a part of it, or by the new one."""
    moves = [v, beta * v, g, *velocities(v, g, beta, eta)]
    return [step(theta, sign * move, rate) for move in moves for sign in (1, -1) for rate in (1, eta)]


def usual_decays(at, beta):
    return [at(beta=decay) for decay in (0.9, 0.95, 0.99, 1 - beta)]


def adam_steps(theta, eta, m, v, m_hat, v_hat, epsilon):
    return [
        adaptive(theta, first, eta, *second)
        for first, s in ((m_hat, v_hat), (m, v))
        for second in ((s, epsilon), (s + epsilon, 0))
    ]


def decays(eta_0, factor, steps):
    return evolved(lambda eta: np.log(factor) * eta, eta_0, steps)


def inverse_time(eta_0, k, t, s, c):
    return eta_0 * stats.lomax.sf(k * t, c, scale=s)


def warmup(eta_0, t, T):
    return np.polyval(np.polyfit([0, T], [0, eta_0], 1), t)


def schedules(eta_0, k, t, s):
    return [
        *(
            decays(eta_0, *case)
            for case in [(k, t / s), (k, t // s), (np.exp(-k), t / s), (1 - k, t), (1 - k, 1), (k, 1)]
        ),
        *(inverse_time(eta_0 * k, 1, t - 1, 1, c) for c in (0.5, 1)),
        inverse_time(eta_0, k, t, 1, 0.5),
        eta_0 - warmup(eta_0 * k, t, s),
        derived("cosine annealing", abs((t + s) % (2 * s) - s), s, 0, eta_0),
    ]


ORACLES = {
    "gradient descent": lambda theta, g, eta: step(theta, g, eta),
    "gradient ascent": lambda theta, g, eta: step(theta, -g, eta),
    "velocity of gradient descent with momentum": lambda v, g, beta: average(v, g, beta),
    "update rule of gradient descent with momentum": lambda theta, v, eta: step(theta, v, eta),
    "velocity of Nesterov accelerated gradient": lambda v, g, beta, eta: filtered(v, g, beta, -eta),
    "update rule of AdaGrad": adaptive,
    "update rule of RMSProp": adaptive,
    "moving average of RMSProp": lambda s, g, beta: average(s, g**2, beta),
    "moving average of Adadelta": lambda s, g, beta: average(s, g**2, beta),
    "first moment of Adam": lambda m, g, beta_1: average(m, g, beta_1),
    "second moment of Adam": lambda v, g, beta_2: average(v, g**2, beta_2),
    "bias correction of Adam": lambda m, beta_1, t: corrected(m, beta_1, t),
    "update rule of Adam": adam,
    "update rule of Nesterov accelerated gradient": lambda theta, v: evolved(lambda _: [v], theta, 1),
    "accumulator of AdaGrad": lambda s, g: filtered(s, g**2, 1),
    "update rule of AdamW": lambda theta, eta, m, v, beta_1, beta_2, t, epsilon, lambda_: adam(
        step(theta, lambda_ * theta, eta), eta, m, v, beta_1, beta_2, t, epsilon
    ),
    "infinity norm of AdaMax": lambda beta_2, v, g: norm([beta_2 * v, g], np.inf),
    "update rule of AdaMax": lambda theta, eta, m, beta_1, t, v, epsilon: step(
        theta, corrected(m, beta_1, t), eta, v + epsilon
    ),
    "bias correction of exponentially weighted average": lambda v, beta, t: corrected(v, beta, t),
    "gradient clipping": lambda g, c: g * optimize.linprog([-1], [[norm(g)]], [c], bounds=(0, 1)).x,
    "exponential learning rate decay": lambda eta_0, k, t, s: evolved(lambda eta: -k * eta / s, eta_0, t),
    "step decay": lambda eta_0, gamma, t, s: (
        eta_0 * math.prod(gamma for epoch in range(1, int(t) + 1) if epoch % s == 0)
    ),
    "inverse time decay": inverse_time,
    "linear warmup": warmup,
    # It rises in a line to where it meets the inverse root.
    "Noam schedule": lambda d, t, w: np.interp(t, [0, w], [0, 1]) / stats.gmean([d, max(t, w)]),
    "learning rate decay": lambda eta_0, k, t, s: inverse_time(eta_0, k, t, s, 1),
}

CONVENTIONS = {
    "gradient descent": lambda at, g, G, n, theta, eta, w, X, x, y, y_hat: [
        at(g=g / n),
        *(at(g=each) for each in reductions(G)),
        *(
            step(w if np.size(each) == w.size else theta, k * each, eta)
            for fit in (y_hat, layer(X, w))
            for each in chained(squared_slopes(y, fit), x, X)
            for k in (1, 2)
        ),
    ],
    "velocity of gradient descent with momentum": velocities,
    "velocity of Nesterov accelerated gradient": velocities,
    "update rule of gradient descent with momentum": lambda theta, v, g, beta, eta, u: [
        *momentum_steps(theta, v, g, beta, eta),
        theta + filtered(theta - u, g, beta, -eta),
    ],
    "update rule of Nesterov accelerated gradient": lambda theta, v, g, beta, eta: [
        *momentum_steps(theta, v, g, beta, eta),
        theta + filtered(filtered(v, g, beta, -eta), g, beta, -eta),
    ],
    "accumulator of AdaGrad": lambda G: [norm(G) ** 2],
    **{f"update rule of {name}": epsilon_placements for name in ("AdaGrad", "RMSProp")},
    **dict.fromkeys(
        ["moving average of RMSProp", "moving average of Adadelta", "exponentially weighted average"], usual_decays
    ),
    "first moment of Adam": lambda at, m, g, beta_1, t: [at(beta_1=0.9), at(g=-g), corrected(m, beta_1, t)],
    "second moment of Adam": lambda at, v, beta_2, t: [at(beta_2=0.99), at(beta_2=0.999), corrected(v, beta_2, t)],
    "bias correction of Adam": lambda v, beta_2, t: [corrected(v, beta_2, t)],
    "update rule of Adam": lambda at, theta, eta, m, v, m_hat, v_hat, epsilon: [
        *adam_steps(theta, eta, m, v, m_hat, v_hat, epsilon),
        at(epsilon=epsilon * np.sqrt(v_hat / v)),
    ],
    # The decay is apart from the learning rate, or either half stands alone.
    "update rule of AdamW": lambda at, eta, m, v, m_hat, v_hat, epsilon, lambda_: [
        *adam_steps(at(m=0), eta, m, v, m_hat, v_hat, epsilon),
        at(lambda_=lambda_ / eta),
        at(lambda_=0),
        at(m=0),
    ],
    "update rule of AdaMax": lambda at: [at(beta_1=0)],
    # Where it is too long, and cell by cell.
    "gradient clipping": lambda at, g, c: [at(g=100 * g), np.clip(g, -c, c), np.clip(100 * g, -c, c)],
    "exponential learning rate decay": schedules,
    "learning rate decay": schedules,
    "step decay": lambda at, eta_0, gamma, t, s: [at(t=t + 1), at(t=s), decays(eta_0, gamma, t / s)],
    "inverse time decay": lambda at, t: [at(k=1, s=1, t=t - 1)],
    "linear warmup": lambda at, t: [at(t=t + 1)],
}
