import numpy as np
from packs.held.tools import (
    slope,
)
from scipy import optimize, stats


def peak(function, limit):
    return optimize.minimize_scalar(lambda u: -function(u), bounds=(0, limit), options={"xatol": 1e-10}).x


def information(n, p):
    """The variance of the score."""
    k = np.arange(n + 1)
    return stats.binom.pmf(k, n, p) @ slope(lambda t: stats.binom.logpmf(k, n, t), p) ** 2


def weibull_scales(at, k, lambda_):
    """The parameter as a rate, and either of them raised to the shape."""
    return [at(lambda_=lambda_**power) for power in (-1, -1 / k, 1 / k)]


def bars(first, x, mu, Sigma):
    """Bars round a matrix mean its determinant, but are also read cell by cell."""
    scale = first * np.sqrt(np.linalg.det(Sigma) / abs(Sigma))
    return [scale, scale * 2 * np.pi, scale * np.sqrt(2 * np.pi), stats.norm.pdf(x, mu).prod()]


def generated(distribution, z):
    counts = np.arange(400)
    return distribution.pmf(counts) @ z**counts


ORACLES = {
    "PMF of Bernoulli distribution": lambda p, x: stats.bernoulli(p).pmf(x),
    "mean of Bernoulli distribution": lambda p: stats.bernoulli(p).mean(),
    "variance of Bernoulli distribution": lambda p: stats.bernoulli(p).var(),
    "standard deviation of Bernoulli distribution": lambda p: stats.bernoulli(p).std(),
    "MGF of Bernoulli distribution": lambda p, t: stats.bernoulli(p).expect(lambda u: np.exp(np.minimum(t * u, 200))),
    "PMF of binomial distribution": lambda p, n, x: stats.binom(n, p).pmf(x),
    "mean of binomial distribution": lambda p, n: stats.binom(n, p).mean(),
    "variance of binomial distribution": lambda p, n: stats.binom(n, p).var(),
    "standard deviation of binomial distribution": lambda p, n: stats.binom(n, p).std(),
    "MGF of binomial distribution": lambda p, n, t: stats.binom(n, p).expect(lambda u: np.exp(np.minimum(t * u, 200))),
    "PMF of geometric distribution": lambda p, x: stats.geom(p).pmf(x),
    "mean of geometric distribution": lambda p: stats.geom(p).mean(),
    "variance of geometric distribution": lambda p: stats.geom(p).var(),
    "standard deviation of geometric distribution": lambda p: stats.geom(p).std(),
    "CDF of geometric distribution": lambda p, x: stats.geom(p).cdf(x),
    "MGF of geometric distribution": lambda p, t: stats.geom(p).expect(
        lambda u: np.exp(t * u), ub=500, tolerance=1e-14
    ),
    "PMF of negative binomial distribution": lambda p, r, x: stats.nbinom(r, p).pmf(x),
    "mean of negative binomial distribution": lambda p, r: stats.nbinom(r, p).mean(),
    "variance of negative binomial distribution": lambda p, r: stats.nbinom(r, p).var(),
    "PMF of hypergeometric distribution": lambda N, K, n, x: stats.hypergeom(N, K, n).pmf(x),
    "mean of hypergeometric distribution": lambda N, K, n: stats.hypergeom(N, K, n).mean(),
    "variance of hypergeometric distribution": lambda N, K, n: stats.hypergeom(N, K, n).var(),
    "PMF of Poisson distribution": lambda lambda_, x, T: stats.poisson(lambda_ * T).pmf(x),
    "mean of Poisson distribution": lambda lambda_, T: stats.poisson(lambda_ * T).mean(),
    "variance of Poisson distribution": lambda lambda_, T: stats.poisson(lambda_ * T).var(),
    "standard deviation of Poisson distribution": lambda lambda_, T: stats.poisson(lambda_ * T).std(),
    "MGF of Poisson distribution": lambda lambda_, t: stats.poisson(lambda_).expect(lambda u: np.exp(t * u)),
    "PDF of uniform distribution": lambda a, b: stats.uniform(a, b - a).pdf((a + b) / 2),
    "mean of uniform distribution": lambda a, b: stats.uniform(a, b - a).mean(),
    "variance of uniform distribution": lambda a, b: stats.uniform(a, b - a).var(),
    "standard deviation of uniform distribution": lambda a, b: stats.uniform(a, b - a).std(),
    "CDF of uniform distribution": lambda a, b, x: stats.uniform(a, b - a).cdf(x),
    "MGF of uniform distribution": lambda a, b, t: stats.uniform(a, b - a).expect(
        lambda u: np.exp(np.minimum(t * u, 200))
    ),
    "PMF of discrete uniform distribution": lambda a, b: stats.randint(a, b + 1).pmf(a),
    "mean of discrete uniform distribution": lambda a, b: stats.randint(a, b + 1).mean(),
    "variance of discrete uniform distribution": lambda a, b: stats.randint(a, b + 1).var(),
    "PDF of normal distribution": lambda x, mu, sigma: stats.norm(mu, sigma).pdf(x),
    "CDF of normal distribution": lambda x, mu, sigma: stats.norm(mu, sigma).cdf(x),
    "MGF of normal distribution": lambda mu, sigma, t: stats.norm(mu, sigma).expect(
        lambda u: np.exp(np.minimum(t * u, 200))
    ),
    "entropy of normal distribution": lambda mu, sigma: stats.norm(mu, sigma).entropy(),
    "PDF of standard normal distribution": lambda x: stats.norm().pdf(x),
    "PDF of Laplace distribution": lambda x, mu, b: stats.laplace(mu, b).pdf(x),
    "variance of Laplace distribution": lambda mu, b: stats.laplace(mu, b).var(),
    "PDF of logistic distribution": lambda x, s, mu: stats.logistic(mu, s).pdf(x),
    "CDF of logistic distribution": lambda x, s, mu: stats.logistic(mu, s).cdf(x),
    "variance of logistic distribution": lambda s, mu: stats.logistic(mu, s).var(),
    "PDF of Cauchy distribution": lambda x, s, mu: stats.cauchy(mu, s).pdf(x),
    "CDF of Cauchy distribution": lambda x, s, mu: stats.cauchy(mu, s).cdf(x),
    "PDF of log-normal distribution": lambda x, mu, sigma: stats.lognorm(sigma, scale=np.exp(mu)).pdf(x),
    "mean of log-normal distribution": lambda mu, sigma: stats.lognorm(sigma, scale=np.exp(mu)).mean(),
    "variance of log-normal distribution": lambda mu, sigma: stats.lognorm(sigma, scale=np.exp(mu)).var(),
    "median of log-normal distribution": lambda mu, sigma: stats.lognorm(sigma, scale=np.exp(mu)).median(),
    "PDF of Rayleigh distribution": lambda x, sigma: stats.rayleigh(scale=sigma).pdf(x),
    "mean of Rayleigh distribution": lambda sigma: stats.rayleigh(scale=sigma).mean(),
    "PDF of exponential distribution": lambda x, lambda_: stats.expon(scale=1 / lambda_).pdf(x),
    "mean of exponential distribution": lambda lambda_: stats.expon(scale=1 / lambda_).mean(),
    "variance of exponential distribution": lambda lambda_: stats.expon(scale=1 / lambda_).var(),
    "standard deviation of exponential distribution": lambda lambda_: stats.expon(scale=1 / lambda_).std(),
    "CDF of exponential distribution": lambda x, lambda_: stats.expon(scale=1 / lambda_).cdf(x),
    "survival function of exponential distribution": lambda x, lambda_: stats.expon(scale=1 / lambda_).sf(x),
    "median of exponential distribution": lambda lambda_: stats.expon(scale=1 / lambda_).median(),
    "MGF of exponential distribution": lambda lambda_, t: stats.expon(scale=1 / lambda_).expect(
        lambda u: np.exp(np.minimum(t * u, 200))
    ),
    "PDF of gamma distribution": lambda x, alpha, beta: stats.gamma(alpha, scale=1 / beta).pdf(x),
    "mean of gamma distribution": lambda alpha, beta: stats.gamma(alpha, scale=1 / beta).mean(),
    "variance of gamma distribution": lambda alpha, beta: stats.gamma(alpha, scale=1 / beta).var(),
    "MGF of gamma distribution": lambda alpha, beta, t: stats.gamma(alpha, scale=1 / beta).expect(
        lambda u: np.exp(np.minimum(t * u, 200))
    ),
    "PDF of Weibull distribution": lambda x, k, lambda_: stats.weibull_min(k, scale=lambda_).pdf(x),
    "CDF of Weibull distribution": lambda x, k, lambda_: stats.weibull_min(k, scale=lambda_).cdf(x),
    "mean of Weibull distribution": lambda k, lambda_: stats.weibull_min(k, scale=lambda_).mean(),
    "PDF of Pareto distribution": lambda x, alpha, x_m: stats.pareto(alpha, scale=x_m).pdf(x),
    "CDF of Pareto distribution": lambda x, alpha, x_m: stats.pareto(alpha, scale=x_m).cdf(x),
    "mean of Pareto distribution": lambda alpha, x_m: stats.pareto(alpha, scale=x_m).mean(),
    "PDF of chi-squared distribution": lambda x, k: stats.chi2(k).pdf(x),
    "mean of chi-squared distribution": lambda k: stats.chi2(k).mean(),
    "variance of chi-squared distribution": lambda k: stats.chi2(k).var(),
    "MGF of chi-squared distribution": lambda k, t: stats.chi2(k).expect(lambda u: np.exp(np.minimum(t * u, 200))),
    "PDF of Student's t-distribution": lambda x, k: stats.t(k).pdf(x),
    "variance of Student's t-distribution": lambda k: stats.t(k).var(),
    "PDF of beta distribution": lambda x, alpha, beta: stats.beta(alpha, beta).pdf(x),
    "mean of beta distribution": lambda alpha, beta: stats.beta(alpha, beta).mean(),
    "variance of beta distribution": lambda alpha, beta: stats.beta(alpha, beta).var(),
    "mode of beta distribution": lambda alpha, beta: (
        optimize.minimize_scalar(
            lambda u: -stats.beta(alpha, beta).logpdf(u), bounds=(0, 1), options={"xatol": 1e-10}
        ).x
    ),
    "PMF of multinomial distribution": lambda x, p: stats.multinomial(int(x.sum()), p).pmf(x),
    "log-likelihood of normal distribution": lambda x, mu, sigma: stats.norm(mu, sigma).logpdf(x).sum(),
    "joint PDF of normal distribution": lambda x, mu, Sigma: stats.multivariate_normal(mu, Sigma).pdf(x),
    "MLE of exponential distribution": lambda x: 1 / stats.expon.fit(x, floc=0)[1],
    "MLE of Poisson distribution": lambda x: peak(lambda rate: stats.poisson(rate).logpmf(x).sum(), 50),
    "entropy of Bernoulli distribution": lambda p: stats.bernoulli(p).entropy(),
    "entropy of exponential distribution": lambda theta: stats.expon(scale=theta).entropy(),
    "quantile function of exponential distribution": lambda theta, p: stats.expon(scale=theta).ppf(p),
    "entropy of uniform distribution": lambda a, b: stats.uniform(a, b - a).entropy(),
    "median of uniform distribution": lambda a, b: stats.uniform(a, b - a).median(),
    "mode of gamma distribution": lambda alpha, theta: peak(stats.gamma(alpha, scale=theta).logpdf, 20),
    "mode of log-normal distribution": lambda mu, sigma: peak(stats.lognorm(sigma, scale=np.exp(mu)).logpdf, 20),
    "CDF of Rayleigh distribution": lambda x, sigma: stats.rayleigh(scale=sigma).cdf(x),
    "PDF of multivariate normal distribution": lambda x, mu, Sigma: stats.multivariate_normal(mu, Sigma).pdf(x),
    "entropy of multivariate normal distribution": lambda mu, Sigma: stats.multivariate_normal(mu, Sigma).entropy(),
    "PDF of F-distribution": lambda x, d_1, d_2: stats.f(d_1, d_2).pdf(x),
    "mean of F-distribution": lambda d_1, d_2: stats.f(d_1, d_2).mean(),
    "variance of F-distribution": lambda d_1, d_2: stats.f(d_1, d_2).var(),
    "Fisher information of Bernoulli distribution": lambda p: information(1, p),
    "Fisher information of binomial distribution": information,
    "Gaussian function": lambda x, mu, sigma, a: a * stats.norm.pdf(x, mu, sigma) / stats.norm.pdf(mu, mu, sigma),
    "PGF of Bernoulli distribution": lambda p, z: generated(stats.bernoulli(p), z),
    "PGF of binomial distribution": lambda n, p, z: generated(stats.binom(n, p), z),
    "PGF of Poisson distribution": lambda lambda_, z: generated(stats.poisson(lambda_), z),
    "PGF of geometric distribution": lambda p, z: generated(stats.geom(p), z),
    "MGF of negative binomial distribution": lambda r, p, t: generated(stats.nbinom(r, p), np.exp(t)),
    "skewness of binomial distribution": lambda n, p: stats.binom.stats(n, p, moments="s"),
    "skewness of Poisson distribution": lambda lambda_: stats.poisson.stats(lambda_, moments="s"),
    "skewness of gamma distribution": lambda alpha: stats.gamma.stats(alpha, moments="s"),
    "MGF of Laplace distribution": lambda mu, b, t: stats.laplace(mu, b).expect(
        lambda u: np.exp(t * u), lb=-200, ub=200, points=[mu]
    ),
    "variance of Rayleigh distribution": lambda sigma: stats.rayleigh.var(scale=sigma),
    "variance of Weibull distribution": lambda k, lambda_: stats.weibull_min.var(k, scale=lambda_),
    "median of Weibull distribution": lambda k, lambda_: stats.weibull_min.median(k, scale=lambda_),
    "variance of Pareto distribution": lambda alpha, x_m: stats.pareto.var(alpha, scale=x_m),
}


CONVENTIONS = {
    "Fisher information of Bernoulli distribution": lambda n, p: [information(n, p)],
    "PMF of binomial distribution": lambda at, n: [at(x=n), at(x=0)],
    # Counting failures or trials, or with success and failure exchanged.
    "PMF of geometric distribution": lambda at, x: [at(x=x + 1)],
    "mean of geometric distribution": lambda p: [stats.nbinom.mean(1, p)],
    "CDF of geometric distribution": lambda at, x: [at(x=x + 1), at(x=x - 1)],
    "MGF of geometric distribution": lambda first, t: [first / np.exp(t)],
    "PMF of negative binomial distribution": lambda at, x, r, q: [at(x=x - r), at(p=q)],
    "mean of negative binomial distribution": lambda at, r, q: [at() + r, at(p=q)],
    "variance of negative binomial distribution": lambda at, q: [at(p=q)],
    # Discrete, or starting from zero. The whole numbers from a to b are the floor of a uniform value up to b + 1.
    "PDF of uniform distribution": lambda at, n, b: [stats.randint.pmf(1, 1, n + 1), at(b=b + 1)],
    "mean of uniform distribution": lambda at, n: [stats.randint.mean(1, n + 1), at(a=0)],
    "variance of uniform distribution": lambda at, n, b: [
        stats.randint.var(1, n + 1),
        at(b=b + 1) - stats.uniform.var(),
        at(a=0),
    ],
    "standard deviation of uniform distribution": lambda n: [stats.randint.std(1, n + 1)],
    "CDF of uniform distribution": lambda at, x, b: [at(x=x + 1, b=b + 1), at(a=0)],
    "entropy of uniform distribution": lambda at, n, b: [stats.randint.entropy(1, n + 1), at(b=b + 1)],
    "mean of discrete uniform distribution": lambda at, n: [at(a=1, b=n)],
    # Without the constants, or for each value.
    "log-likelihood of normal distribution": lambda at, x, mu, sigma, n: [
        at() - n * stats.norm.logpdf(0),
        at() - n * at(x=mu),
        stats.norm.logpdf(x, mu, sigma),
    ],
    "joint PDF of normal distribution": bars,
    "PDF of multivariate normal distribution": bars,
    "entropy of multivariate normal distribution": lambda first, Sigma: [
        first + np.log(abs(Sigma) / np.linalg.det(Sigma)) / 2
    ],
    **{f"{aspect} of Weibull distribution": weibull_scales for aspect in ("PDF", "CDF", "mean")},
    "PDF of Pareto distribution": lambda x, alpha, x_m: [stats.lomax.pdf(x, alpha, scale=x_m)],
    "CDF of Pareto distribution": lambda x, alpha, x_m: [stats.lomax.cdf(x, alpha, scale=x_m)],
    "mean of Pareto distribution": lambda alpha, x_m: [stats.lomax.mean(alpha, scale=x_m)],
    "variance of Student's t-distribution": lambda at, k: [at(k=k - 1)],
    "Gaussian function": lambda at, sigma: [at(sigma=sigma / 2**0.5)],
    "PGF of geometric distribution": lambda p, z: [generated(stats.nbinom(1, p), z)],
    "MGF of negative binomial distribution": lambda r, p, t: [generated(stats.nbinom(r, p, loc=r), np.exp(t))],
    "variance of Weibull distribution": weibull_scales,
    "median of Weibull distribution": weibull_scales,
}
