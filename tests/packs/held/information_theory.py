import numpy as np
from packs.held import derived
from packs.held.tools import (
    reductions,
)
from scipy import spatial, special, stats
from sklearn import metrics


def cross_entropies(p, q, y, y_hat, n):
    """Over classes or over binary labels, for each cell or summed or averaged."""

    def terms(true, predicted):
        return special.entr(true) + special.rel_entr(true, predicted)

    pairs = [(p, q), (1.0, q), (y, y_hat), (1.0, y_hat)]
    cells = [*(terms(*pair) for pair in pairs), *(terms(a, b) + terms(1 - a, 1 - b) for a, b in pairs)]
    return [*(value for each in cells for value in reductions(each)), n * terms(y, y_hat).sum()]


def capacity(S, N):
    """Bits in one sample: the entropy of what is received less that of the noise."""
    return (stats.norm.entropy(0, np.sqrt(S + N)) - stats.norm.entropy(0, np.sqrt(N))) / np.log(2)


def regions(A, B, I):
    """Entropy is a measure: what only the first variable holds, what both do, and what only the second does."""
    return np.linalg.solve([[1, 1, 0], [0, 1, 1], [0, 1, 0]], [A, B, I])


ORACLES = {
    "entropy": lambda p: stats.entropy(p),
    "binary entropy": lambda p: stats.bernoulli(p).entropy(),
    "self-information": lambda p: special.entr(p) / p,
    "cross-entropy": lambda p, q: metrics.log_loss(range(4), [q] * 4, sample_weight=p),
    "Kullback-Leibler divergence": lambda p, q: stats.entropy(p, q),
    "Jensen-Shannon divergence": lambda p, q: spatial.distance.jensenshannon(p, q) ** 2,
    "KL divergence between Gaussians": lambda mu_1, sigma_1, mu_2, sigma_2: stats.norm(mu_1, sigma_1).expect(
        lambda x: stats.norm(mu_1, sigma_1).logpdf(x) - stats.norm(mu_2, sigma_2).logpdf(x)
    ),
    "joint entropy": lambda u: stats.entropy(u),
    "pointwise mutual information": lambda u, v, w: special.rel_entr(u, v * w) / u,
    "conditional entropy": lambda A, B, I: regions(A, B, I)[2],
    "mutual information": lambda A, B, I: regions(A, B, I)[1],
    "Shannon-Hartley theorem": lambda B, S, N: 2 * B * capacity(S, N),
}


CONVENTIONS = {
    # Of a coin, of equal chances, as an expectation, and with Boltzmann's constant.
    "entropy": lambda first, p, r, n, k: [
        stats.bernoulli.entropy(r),
        *(c * stats.randint.entropy(0, n) for c in (1, k)),
        k * first,
        np.mean(derived("self-information", p)),
    ],
    "cross-entropy": cross_entropies,
    "Kullback-Leibler divergence": lambda p, q: [np.mean(special.rel_entr(p, q) / p)],
    "joint entropy": lambda first, u, A, B, I: [len(u) * first, regions(A, B, I).sum(), regions(A, B, 0).sum()],
    "conditional entropy": lambda at, A, B: [at(A=B, B=A)],
    "Shannon-Hartley theorem": lambda at, S, N: [capacity(S, N), at(B=1)],
    "KL divergence between Gaussians": lambda at, sigma_1, sigma_2: [at(sigma_1=sigma_2, sigma_2=sigma_1)],
}
