"""Each bound and spread must give the variance that keeps a signal's size from layer to layer."""

from scipy import optimize, stats


def bound(variance):
    return optimize.brentq(lambda a: stats.uniform(-a, 2 * a).var() - variance, 1e-6, 50)


def xavier(fan_in, fan_out, gain):
    """A compromise between the forward pass and the backward pass."""
    return gain**2 * stats.hmean([1 / fan_in, 1 / fan_out])


def he(fan_in):
    """It makes up for the second moment that a rectifier removes."""
    return 1 / (fan_in * stats.norm.expect(lambda z: z**2, lb=0))


def uniform(variance):
    """A distribution's value is its kind and its parameters."""
    return [1, -bound(variance), bound(variance)]


def spellings(*variances):
    """A spread as a variance, a deviation, a bound or a distribution."""
    return [
        value
        for v in variances
        for value in (v, v**0.5, bound(v), [bound(v), -bound(v)], uniform(v), [2, 0, v], [2, 0, v**0.5])
    ]


def lecun(fan_in):
    """It gives a sum of standard inputs a variance of one."""
    return 1 / stats.chi2.mean(fan_in)


ORACLES = {
    "variance of Xavier initialization": xavier,
    "standard deviation of Xavier initialization": lambda fan_in, fan_out, gain: xavier(fan_in, fan_out, gain) ** 0.5,
    "uniform form of Xavier initialization": lambda fan_in, fan_out, gain: uniform(xavier(fan_in, fan_out, gain)),
    "normal form of Xavier initialization": lambda fan_in, fan_out, gain: [2, 0, xavier(fan_in, fan_out, gain)],
    "variance of He initialization": he,
    "standard deviation of He initialization": lambda fan_in: he(fan_in) ** 0.5,
    "He initialization": lambda fan_in: [2, 0, he(fan_in)],
    "LeCun initialization": lambda fan_in: lecun(fan_in) ** 0.5,
}

CONVENTIONS = {
    "variance of Xavier initialization": lambda fan_in: [lecun(fan_in)],
    "standard deviation of Xavier initialization": lambda fan_in: [lecun(fan_in) ** 0.5],
    # The last is the older rule that Glorot and Bengio set out from.
    "uniform form of Xavier initialization": lambda fan_in, fan_out, gain: spellings(
        xavier(fan_in, fan_out, gain), xavier(fan_in, fan_in, gain), lecun(fan_in) / 3
    ),
    "normal form of Xavier initialization": lambda fan_in, fan_out, gain: spellings(
        xavier(fan_in, fan_out, gain), lecun(fan_in)
    ),
    **{
        f"{aspect} of He initialization": lambda at, fan_out: [at(fan_in=fan_out)]
        for aspect in ("variance", "standard deviation")
    },
    "He initialization": lambda fan_in, fan_out: spellings(he(fan_in), he(fan_out)),
    "LeCun initialization": lambda fan_in: spellings(lecun(fan_in)),
}
