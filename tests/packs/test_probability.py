import numpy as np
import pytest
import sympy
from oracles import assert_agrees
from scipy import integrate, special, stats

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
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
