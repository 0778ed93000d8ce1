import numpy as np
import sympy
from packs.held.tools import (
    curvature,
    integral,
    stationary,
)
from scipy import integrate, optimize, special, stats


def chernoff(t, variance):
    """The best exponential bound on the tail of a variable that is no wider than a normal one."""
    return np.exp(optimize.minimize_scalar(lambda s: s**2 * variance / 2 - s * t).fun)


def hoeffding_bounds(t, n, a, b, sigma):
    """For one value, a mean or a sum, of values in [0, 1], [a, b] or [-1, 1], or sub-Gaussian."""
    widest = [np.var(ends) for ends in ([0, 1], [a, b], [-1, 1], [-sigma, sigma])]
    return [chernoff(t, variance * scale) for variance in widest for scale in (1, n, 1 / n)]


def markov(m, a):
    """The tail is heaviest when all the mass is at zero or at the threshold."""
    return -optimize.linprog([0, 0, -1, -1], A_eq=[[0, a / 2, a, 2 * a]], b_eq=[m]).fun


def chebyshev_bounds(at, k, sigma, n):
    """For a mean, for a proportion, on one side, and for the complement."""

    def one_sided(v):
        return optimize.minimize_scalar(
            lambda u: (v + u**2) / (k + u) ** 2, bounds=(0, 50), options={"xatol": 1e-9}
        ).fun

    return [
        at(k=k * n**0.5 / sigma),
        at(k=k * n**0.5 / 0.5),
        one_sided(1),
        one_sided(sigma**2),
        1 - at(),
        1 - at(k=k / sigma),
    ]


def beta_posterior(alpha, beta, n, k):
    """The exponents of prior times likelihood, each plus one."""
    p = np.linspace(0.1, 0.9, 5)
    logs = stats.beta.logpdf(p, alpha, beta) + stats.binom.logpmf(k, n, p)
    return np.linalg.lstsq(np.c_[np.log(p), np.log1p(-p), np.ones(5)], logs)[0][:2] + 1


def stirling(n):
    """Laplace's method on the integral of the gamma function."""
    width = (-curvature(lambda t: n * np.log(t) - t, n, 0.05)) ** -0.5
    return stats.gamma.pdf(n, n + 1) * special.factorial(n) / stats.norm.pdf(0, 0, width)


ORACLES = {
    "binomial coefficient": lambda n, k: special.comb(n, k),
    "number of permutations": lambda n, k: special.perm(n, k),
    "combinations with repetition": lambda n, k: special.comb(n, k, repetition=True),
    "Catalan number": lambda n: float(sympy.catalan(int(n))),
    "derangement": lambda n: float(sympy.subfactorial(int(n))),
    "odds in favour": lambda p: np.exp(special.logit(p)),
    "odds against": lambda p: np.exp(-special.logit(p)),
    "posterior mean of beta-binomial model": lambda alpha, beta, n, k: np.divide(
        *(stats.beta(alpha, beta).expect(lambda u, j=j: u**j * stats.binom.pmf(k, n, u), epsabs=1e-13) for j in (1, 0))
    ),
    "rule of succession": lambda n, k: stats.beta(k + 1, n - k + 1).mean(),
    "posterior mean of gamma-Poisson model": lambda n, alpha, beta, k: np.divide(
        *(
            integrate.quad(
                lambda u, j=j: u**j * stats.gamma.pdf(u, alpha, scale=1 / beta) * stats.poisson.pmf(k, n * u),
                0,
                10,
                epsabs=1e-13,
            )[0]
            for j in (1, 0)
        )
    ),
    "posterior mean of normal-normal model": lambda mu_0, tau, sigma, x_bar, n: np.average(
        grid := np.linspace(-9, 9, 4001),
        weights=stats.norm.pdf(grid, mu_0, tau) * stats.norm.pdf(x_bar, grid, sigma) ** n,
    ),
    "multiset count of binomial coefficient": lambda n, k: special.comb(n, k, repetition=True),
    **{
        title: lambda n: float(sympy.functions.combinatorial.numbers.stirling(int(n), 1, kind=1))
        for title in ("circular count of number of permutations", "circular permutations")
    },
    "Stirling's approximation": stirling,
    "Bayes' theorem": lambda likelihood, prior, evidence: np.average(
        [1, 0], weights=[prior * likelihood, evidence - prior * likelihood]
    ),
    "posterior mode of beta-binomial model": lambda alpha, beta, n, k: stationary(
        lambda p: stats.beta.logpdf(p, alpha, beta) + stats.binom.logpmf(k, n, p), 0.01, 0.99
    ),
    "posterior alpha of beta-binomial model": lambda alpha, beta, n, k: beta_posterior(alpha, beta, n, k)[0],
    "posterior beta of beta-binomial model": lambda alpha, beta, n, k: beta_posterior(alpha, beta, n, k)[1],
    "posterior variance of normal-normal model": lambda tau, sigma, n: (
        -1 / curvature(lambda m: stats.norm.logpdf(m, 0, tau) + n * stats.norm.logpdf(1, m, sigma), 0)
    ),
    "law of total variance": lambda u, v: np.var(np.add.outer([-(u**0.5), u**0.5], [-(v**0.5), v**0.5])),
    "upper bound of Markov's inequality": markov,
    "upper bound of Chebyshev's inequality": lambda k: markov(1, k**2),
    "upper bound of Hoeffding's inequality": lambda t, n: chernoff(t, np.var([0, 1]) / n),
}


CONVENTIONS = {
    # With the letters exchanged, or with no box empty.
    "multiset count of binomial coefficient": lambda at, n, k: [at(n=k, k=n)],
    "combinations with repetition": lambda at, n, k: [at(n=k, k=n), at(n=k, k=n - k)],
    "number of permutations": lambda at, n, k: [at(k=n), at(k=1) ** k],
    "circular permutations": lambda first: [first / 2],
    "Stirling's approximation": lambda first, n: [np.log(first), integral(np.log, 0, n)],
    "Bayes' theorem": lambda at: [at(evidence=1)],
    # From the mean count, or with a scale for a rate.
    "posterior mean of gamma-Poisson model": lambda first, at, alpha, beta, n, k: [
        stats.gamma.mean(alpha + n * k) * first / (alpha + k),
        at(beta=1 / beta),
    ],
    "upper bound of Markov's inequality": lambda at, a: [at(m=1), at(a=a**2)],
    "upper bound of Chebyshev's inequality": chebyshev_bounds,
    "upper bound of Hoeffding's inequality": hoeffding_bounds,
}
