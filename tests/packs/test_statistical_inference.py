import numpy as np
import pytest
from oracles import assert_agrees
from scipy import optimize, special, stats


def sample(mean, sd, size):
    """Data with exactly this mean and sample standard deviation."""
    return mean + sd * stats.zscore(np.arange(size), ddof=1)


ORACLES = {
    "standard error of the mean": lambda s, n: stats.sem(sample(0, s, n)),
    "standard error of a proportion": lambda n, p: stats.binom(n, p).std() / n,
    "standard error": lambda s, n: stats.sem(sample(0, s, n)),
    "confidence interval": lambda s, n, x_bar, z: stats.norm.interval(
        1 - 2 * stats.norm.sf(z), x_bar, stats.sem(sample(0, s, n))
    )[::-1],
    "margin of error": lambda s, n, z: stats.norm.isf(stats.norm.sf(z), 0, stats.sem(sample(0, s, n))),
    "single-sample t-test": lambda s, n, x_bar, mu: stats.ttest_1samp(sample(x_bar, s, n), mu).statistic,
    "degrees of freedom of single-sample t-test": lambda n: stats.ttest_1samp(sample(0, 1, n), 0).df,
    "t-test": lambda s, n, x_bar, mu: stats.ttest_1samp(sample(x_bar, s, n), mu).statistic,
    "degrees of freedom of t-test": lambda n: stats.ttest_1samp(sample(0, 1, n), 0).df,
    "z-test": lambda s, n, x_bar, mu: stats.ttest_1samp(sample(x_bar, s, n), mu).statistic,
    "paired t-test": lambda n, d_bar, s_d, delta: (
        stats.ttest_rel(sample(d_bar, s_d, n), np.full(int(n), delta)).statistic
    ),
    "degrees of freedom of paired t-test": lambda n: stats.ttest_rel(sample(0, 1, n), np.zeros(int(n))).df,
    "independent-samples t-test": lambda s_1, s_2, n_1, n_2, m_1, m_2, delta: (
        stats.ttest_ind_from_stats(m_1 - delta, s_1, n_1, m_2, s_2, n_2).statistic
    ),
    "degrees of freedom of independent-samples t-test": lambda n_1, n_2: (
        stats.ttest_ind(sample(0, 1, n_1), sample(0, 1, n_2)).df
    ),
    "Welch's t-test": lambda s_1, s_2, n_1, n_2, m_1, m_2, delta: (
        stats.ttest_ind_from_stats(m_1 - delta, s_1, n_1, m_2, s_2, n_2, equal_var=False).statistic
    ),
    "degrees of freedom of Welch's t-test": lambda s_1, s_2, n_1, n_2: (
        stats.ttest_ind(sample(0, s_1, n_1), sample(0, s_2, n_2), equal_var=False).df
    ),
    "pooled variance": lambda s_1, s_2, n_1, n_2: np.var(np.r_[sample(0, s_1, n_1), sample(0, s_2, n_2)], ddof=2),
    "pooled standard deviation": lambda s_1, s_2, n_1, n_2: np.std(
        np.r_[sample(0, s_1, n_1), sample(0, s_2, n_2)], ddof=2
    ),
    "one-proportion z-test": lambda n, p, p_0: (n * p - stats.binom(n, p_0).mean()) / stats.binom(n, p_0).std(),
    "Fisher transformation": lambda r: np.arctanh(r),
    "finite population correction": lambda N, n: stats.hypergeom(N, 20, n).std() / stats.binom(n, 20 / N).std(),
    "chi-squared test": lambda O, E: stats.chisquare(O, E, sum_check=False).statistic,
    "degrees of freedom of chi-squared test": lambda r, c: stats.chi2_contingency(np.ones((int(r), int(c)))).dof,
    "G-test": lambda O, E: 2 * special.rel_entr(O, E).sum(),
    "family-wise error rate": lambda alpha, m: stats.binom(m, alpha).sf(0),
    "Šidák correction": lambda alpha, m: optimize.brentq(lambda level: stats.binom(m, level).sf(0) - alpha, 0, 1),
    "odds ratio": lambda a, b, c, d: stats.fisher_exact([[a, b], [c, d]]).statistic,
    "relative risk": lambda a, b, c, d: (
        stats.contingency.relative_risk(int(a), int(a + b), int(c), int(c + d)).relative_risk
    ),
    "Welch-Satterthwaite equation": lambda s_1, s_2, n_1, n_2: (
        stats.ttest_ind(sample(0, s_1, n_1), sample(0, s_2, n_2), equal_var=False).df
    ),
    "two-sample z-test": lambda s_1, s_2, n_1, n_2, m_1, m_2, delta: (
        stats.ttest_ind_from_stats(m_1 - delta, s_1, n_1, m_2, s_2, n_2, equal_var=False).statistic
    ),
    "central limit theorem": lambda s, n, x_bar, mu: stats.ttest_1samp(sample(x_bar, s, n), mu).statistic,
    "variance of the sample mean": lambda sigma, n: stats.sem(sample(0, sigma, n)) ** 2,
    "between-group sum of squares": lambda n, m: n.sum() * np.var(np.repeat(m, n.astype(int))),
    "within-group sum of squares": lambda n, s: sum(
        np.sum(sample(0, sd, size) ** 2) for sd, size in zip(s, n, strict=True)
    ),
    "mean squared error of an estimator": lambda theta, m, v: stats.norm(m - theta, np.sqrt(v)).moment(2),
}


@pytest.mark.parametrize("title", ORACLES)
def test_against_an_independent_implementation(title):
    assert_agrees(title, ORACLES[title])
