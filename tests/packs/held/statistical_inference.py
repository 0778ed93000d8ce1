import numpy as np
from packs.held import derived
from packs.held.tools import (
    integral,
    root,
    sample,
)
from scipy import linalg, optimize, special, stats
from sklearn import metrics

# The critical values for 90%, 95% and 99%, as tables round them.
ROUNDED = [*(round(stats.norm.isf(tail), digits) for tail in (0.05, 0.025, 0.005) for digits in (0, 2, 3)), 1.65]


def proportion_error(p, n):
    return stats.binom.std(n, p) / n


def difference_error(s_1, s_2, n_1, n_2, pooled):
    return 1 / stats.ttest_ind_from_stats(1, s_1, n_1, 0, s_2, n_2, equal_var=pooled).statistic


def proportion_errors(p, p_1, p_2, n_1, n_2):
    """Of a difference, pooled and not."""
    return np.hypot(proportion_error(np.array([p, p_1]), n_1), proportion_error(np.array([p, p_2]), n_2))


def intervals(x_bar, SE, s, z, p, n):
    """For a mean, a proportion or one value, and either end alone."""
    cases = [(x_bar, SE), (p, proportion_error(p, n)), (x_bar, s)]
    both = [stats.norm.isf(stats.norm.sf([c, -c]), *case) for case in cases for c in (z, *ROUNDED)]
    return [*both, *np.ravel(both)]


def two_sample_statistics(m_1, m_2, s_1, s_2, n_1, n_2, s_p, n, SE):
    errors = [difference_error(s_1, s_2, n_1, n_2, pooled) for pooled in (True, False)]
    return [(m_1 - m_2) / error for error in (*errors, difference_error(s_p, s_p, n, n, True), SE)]


def correlation_statistic(r, n):
    x, noise = linalg.helmert(int(n))[:2]
    fit = stats.linregress(x, r * x + np.sqrt(1 - r**2) * noise)
    return fit.slope / fit.stderr


def freedoms(n, n_1, n_2, s_1, s_2):
    """Pooled, with n in all or in each group; Welch's; and the cautious one."""
    sizes = [(n_1, n_2), (n - 2, 2), (n, n)]
    return [
        *(derived("degrees of freedom of independent-samples t-test", *pair) for pair in sizes),
        derived("Welch-Satterthwaite equation", s_1, s_2, n_1, n_2),
        derived("degrees of freedom of t-test", min(n_1, n_2)),
    ]


def f_statistic(SSB, SSW, N, k):
    return derived("Calinski-Harabasz index", SSB, SSW, N, k)


def cramer(chi, n, r, c):
    """The statistic as a share of what a perfect association gives."""
    size = int(min(r, c))
    return chi / np.sqrt(stats.chi2_contingency(np.eye(size) * n / size, correction=False).statistic)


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
    "z-test for a difference of proportions": lambda p, p_1, p_2, n_1, n_2: (
        (p_1 - p_2) / proportion_errors(p, p_1, p_2, n_1, n_2)[0]
    ),
    "Cohen's d": lambda m_1, m_2, s_1, s_2, n_1, n_2: derived(
        "z-score", m_1, m_2, derived("pooled standard deviation", s_1, s_2, n_1, n_2)
    ),
    "F-test for equal variances": lambda s_1, s_2: stats.tvar(sample(0, s_1, 5)) / stats.tvar(sample(0, s_2, 7)),
    "Cramér's V": cramer,
    "statistical power": lambda beta: stats.norm.sf(stats.norm.ppf(beta)),
    "confidence level": lambda alpha: integral(stats.norm.pdf, *stats.norm.ppf([alpha / 2, 1 - alpha / 2])),
    "Bonferroni correction": lambda alpha, m: root(lambda level: stats.binom.mean(m, level) - alpha, 1e-9, 0.9),
    "analysis of variance": f_statistic,
    "F-statistic": f_statistic,
    "mean square between of analysis of variance": lambda SSB, k: (
        SSB / stats.chi2.mean(derived("degrees of freedom of t-test", k))
    ),
    "mean square within of analysis of variance": lambda SSB, SSW, N, k: (
        derived("mean square between of analysis of variance", SSB, k) / f_statistic(SSB, SSW, N, k)
    ),
    "eta squared": lambda SSB, SSW: metrics.r2_score(
        np.add.outer([-(SSB**0.5), SSB**0.5], [-(SSW**0.5), SSW**0.5]).ravel(), np.repeat([-(SSB**0.5), SSB**0.5], 2)
    ),
    "standard error of central limit theorem": lambda s, n: stats.sem(sample(0, s, n)),
    "required sample size": lambda z, s, E: root(
        lambda n: derived("margin of error", s, 4, z) * (4 / n) ** 0.5 - E, 1e-3, 1e7
    ),
    "bias of an estimator": lambda m, theta: stats.norm(m).expect(lambda estimate: estimate - theta),
    "terms of variance of the sample mean": lambda sigma: stats.norm.var(0, sigma),
}


CONVENTIONS = {
    "standard error of the mean": lambda s, n: [stats.sem(s * stats.zscore(np.arange(n)))],
    "standard error of a proportion": lambda at, n: [at(n=n - 1)],
    "standard error": lambda at, p, n, p_1, p_2, s_1, s_2, n_1, n_2: [
        at(n=n - 1),
        proportion_error(p, n),
        *proportion_errors(p, p_1, p_2, n_1, n_2),
        *(difference_error(s_1, s_2, n_1, n_2, pooled) for pooled in (True, False)),
    ],
    "confidence interval": intervals,
    "margin of error": lambda z, SE, p, n: [
        c * error for c in (z, *ROUNDED) for error in (SE, proportion_error(p, n), proportion_error(0.5, n))
    ],
    "t-test": lambda at, m_1, m_2, s_1, s_2, n_1, n_2, s_p, n, SE, d_bar, s_d, r, delta: [
        at(mu=0),
        at(x_bar=d_bar, s=s_d, mu=0),
        correlation_statistic(r, n),
        *two_sample_statistics(m_1 - delta, m_2, s_1, s_2, n_1, n_2, s_p, n, SE),
        *two_sample_statistics(m_1, m_2, s_1, s_2, n_1, n_2, s_p, n, SE),
    ],
    "independent-samples t-test": lambda m_1, m_2, s_1, s_2, n_1, n_2, s_p, n, SE, delta: [
        derived("Welch's t-test", s_1, s_2, n_1, n_2, m_1, m_2, delta),
        *two_sample_statistics(m_1, m_2, s_1, s_2, n_1, n_2, s_p, n, SE),
    ],
    **{f"degrees of freedom of {kind}t-test": freedoms for kind in ("", "independent-samples ")},
    "degrees of freedom of Welch's t-test": lambda n_1, n_2: [derived("degrees of freedom of t-test", min(n_1, n_2))],
    "z-test": lambda x_bar, mu, s, n, m_1, m_2, s_1, s_2, n_1, n_2, p, p_0, p_1, p_2: [
        derived("z-score", x_bar, mu, s),
        derived("two-sample z-test", s_1, s_2, n_1, n_2, m_1, m_2, 0),
        derived("one-proportion z-test", n, p, p_0),
        *((p_1 - p_2) / proportion_errors(p, p_1, p_2, n_1, n_2)),
    ],
    "z-test for a difference of proportions": lambda p, p_1, p_2, n_1, n_2: (
        (p_1 - p_2) / proportion_errors(p, p_1, p_2, n_1, n_2)
    ),
    **{f"pooled {kind}": lambda at, n_1: [at(n_2=n_1)] for kind in ("variance", "standard deviation")},
    "Cohen's d": lambda at, n_1, m_1, m_2, s, x_bar, mu, d_bar, s_d: [
        -at(),
        abs(at()),
        at(n_2=n_1),
        *(derived("z-score", *case) for case in [(m_1, m_2, s), (m_2, m_1, s), (x_bar, mu, s), (d_bar, 0, s_d)]),
    ],
    "finite population correction": lambda first, N: [first**2, first**2 * (N - 1) / N, first * np.sqrt((N - 1) / N)],
    # Over rows and columns, with Yates's correction, and for a variance.
    "chi-squared test": lambda at, O, E, n, s, sigma: [
        len(O) * at(),
        at(O=E + abs(O - E) - 0.5),
        at(O=1 + sample(0, s / sigma, n), E=np.ones(int(n))),
    ],
    "degrees of freedom of chi-squared test": lambda at, k, m: [at(r=k, c=2) - m],
    "Cramér's V": lambda at, k: [at(r=k, c=k), at(r=k + 1, c=k + 1)],
    "Bonferroni correction": lambda first: [derived("confidence level", first)],
    "analysis of variance": lambda at, k: [at(k=k + 1)],
    "F-statistic": lambda at, k, s_1, s_2: [at(k=k + 1), at(k=2), derived("F-test for equal variances", s_1, s_2)],
    "odds ratio": lambda at, a, b, c, d: [at(a=c, b=d, c=a, d=b)],
    "relative risk": lambda at, a, b, c, d: [at(a=c, b=d, c=a, d=b), at(b=c, c=b)],
    "central limit theorem": lambda at, x_bar, mu, s: [derived("z-score", x_bar, mu, s), at(s=1)],
    "standard error of central limit theorem": lambda first, n: [n * first],
    "required sample size": lambda at, p, E: [
        at(s=stats.bernoulli.std(p)),
        at(s=stats.bernoulli.std(0.5)),
        at(E=E / 2),
    ],
    "terms of variance of the sample mean": lambda sigma, n: [derived("variance of the sample mean", sigma, n) * n**2],
}
