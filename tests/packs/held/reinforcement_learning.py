import numpy as np
from packs.held import derived
from packs.held.tools import (
    average,
    filtered,
    integral,
    root,
    slope,
    step,
)
from scipy import signal, special, stats
from sklearn import metrics


def discounted(gamma, *rewards):
    """The first state's value in a chain of states that pay these rewards."""
    rewards = np.broadcast_arrays(*rewards)
    return np.linalg.solve(np.eye(len(rewards)) - gamma * np.eye(len(rewards), k=1), rewards)[0]


def learned(value, target, alpha):
    """A gradient step on the squared error."""
    return step(value, slope(lambda v: (target - v) ** 2 / 2, value), alpha)


def backups(r, gamma, P, U, N):
    """Of a state's or an action's value, expected or greedy, and the state's value from its actions'."""
    onward = [
        each for values in (U, N) for each in (values, values.max(), values.mean(), np.average(values, weights=P))
    ]
    return [*(discounted(gamma, r, each) for each in (*onward, P * U)), *onward]


def radius(k, t, power):
    """The error that Hoeffding's inequality allows with a chance of t to the minus this power."""
    return root(lambda u: np.log(derived("upper bound of Hoeffding's inequality", u, k)) + power * np.log(t), 0.01, 5)


ORACLES = {
    "discounted return": lambda r, gamma, G: discounted(gamma, r, G),
    "temporal difference error": lambda r, gamma, U, V: -slope(lambda v: (discounted(gamma, r, U) - v) ** 2 / 2, V),
    "TD target": lambda r, gamma, U: discounted(gamma, r, U),
    "temporal difference learning": lambda V, alpha, r, gamma, U: learned(V, discounted(gamma, r, U), alpha),
    "Q-learning": lambda Q, alpha, r, gamma, N: max(learned(Q, discounted(gamma, r, N), alpha)),
    "SARSA": lambda Q, alpha, r, gamma, N: learned(Q, discounted(gamma, r, N), alpha),
    "expected SARSA": lambda Q, alpha, r, gamma, N, p: np.average(derived("SARSA", Q, alpha, r, gamma, N), weights=p),
    "target of deep Q-network": lambda r, gamma, d, N: average(r, max(discounted(gamma, r, N)), d),
    "loss of deep Q-network": lambda r, gamma, N, Q: metrics.mean_squared_error([max(discounted(gamma, r, N))], [Q]),
    "Monte Carlo value update": lambda V, G, alpha: learned(V, G, alpha),
    "Bellman equation": lambda r, gamma, P, U: np.average(discounted(gamma, r, U), weights=P),
    "advantage function": lambda Q, V: derived("temporal difference error", Q, 0, 0, V),
    "dueling network": lambda V, A: V + signal.detrend(A, type="constant"),
    "generalized advantage estimation": lambda delta, gamma, lambda_, A: discounted(gamma * lambda_, delta, A),
    "eligibility trace": lambda z, g, gamma, lambda_: filtered(z, g, gamma * lambda_),
    "upper confidence bound": lambda Q, c, t, k: Q + c * radius(k, t, 2),
    "greedy action probability of epsilon-greedy": lambda epsilon, n: average(stats.randint.pmf(0, 0, n), 1, epsilon),
    "incremental mean": lambda Q, r, n: np.mean([Q] * int(n - 1) + [r]),
    "Boltzmann exploration": lambda Q, tau: special.softmax(Q / tau),
    "update rule of REINFORCE algorithm": lambda theta, alpha, gamma, t, G, b, g: step(
        theta, -discounted(gamma, *[0] * int(t), G - b) * g, alpha
    ),
    "soft target update": lambda tau, theta, T: learned(T, theta, tau),
    "clipped surrogate objective": lambda q, A, epsilon: (
        A * np.clip(q, *((None, 1 + epsilon) if A > 0 else (1 - epsilon, None)))
    ),
    "Bradley-Terry model": lambda a, b: integral(lambda t: stats.gumbel_r.pdf(t, a) * stats.gumbel_r.cdf(t, b), -9, 40),
}

CONVENTIONS = {
    "discounted return": lambda r, gamma, R: [
        discounted(gamma, *R),
        discounted(gamma, *R) / gamma,
        derived("infinite geometric series", gamma, r),
    ],
    "temporal difference error": lambda at, N, Q: [
        sign * error for error in (at(), at(U=N.max(), V=Q), at(U=N, V=Q)) for sign in (1, -1)
    ],
    "TD target": lambda at, N: [at(U=N), at(U=N.max())],
    "temporal difference learning": lambda at, G: [at(r=G, gamma=0)],
    "Q-learning": lambda at: [at(alpha=1)],
    "expected SARSA": lambda at: [at(p=None)],
    "Monte Carlo value update": lambda V, G, N: [derived("incremental mean", V, G, N)],
    "Bellman equation": backups,
    "advantage function": lambda at, r, gamma, U: [at(Q=discounted(gamma, r, U)), at(Q=r)],
    "dueling network": lambda first, A: [first + A.mean() - baseline for baseline in (A.max(), 0)],
    "generalized advantage estimation": lambda gamma, lambda_, D: [discounted(gamma * lambda_, *D)],
    # Decay alone, a visit alone, and the dutch trace.
    "eligibility trace": lambda at, z, alpha: [at(g=0), at(g=1, gamma=1, lambda_=1), at(g=1, z=(1 - alpha) * z)],
    "upper confidence bound": lambda Q, c, t, k: [
        mean + c * radius(k, t, power) for mean in (Q, 0) for power in (1, 2, 4, 16)
    ],
    # For another action, and where exploring never picks the greedy one.
    "greedy action probability of epsilon-greedy": lambda at, epsilon, n: [
        each for p in (at(), at(epsilon=epsilon * n / (n - 1))) for each in (p, (1 - p) / (n - 1))
    ],
    "incremental mean": lambda at, Q, r, n, alpha: [at(n=n + 1), learned(Q, r, alpha)],
    "Boltzmann exploration": lambda at, tau: [at(tau=1 / tau)],
    "update rule of REINFORCE algorithm": lambda at: [at(t=0), *(at(t=0, G=sign, b=0) for sign in (1, -1))],
    "soft target update": lambda at, tau: [at(tau=1 - tau)],
    # With strengths for scores.
    "Bradley-Terry model": lambda a, b: [special.softmax(np.log([a, b]))[0]],
}
