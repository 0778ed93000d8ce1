import pytest
from oracles import assert_agrees
from scipy import spatial, special, stats
from sklearn import metrics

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
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
