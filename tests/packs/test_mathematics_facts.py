"""Right and wrong notes on statistics, probability, linear algebra and calculus, against the fact packs."""

import pytest

PAIRS = [
    ("Mean", "Add up all values and divide by how many there are.", "The middle value of the sorted data."),
    ("Mode", "The most common value in a dataset. There can be several.", "The least frequent value in a dataset."),
    (
        "Variance",
        "Mean of the squared deviations. Its square root is the standard deviation.",
        "Measures spread. It can be negative.",
    ),
    (
        "Skewness",
        "Positive means a longer right tail, negative a longer left one.",
        "The standardized fourth moment, which measures how heavy the tails are.",
    ),
    (
        "Empirical rule",
        "68% within one sd, 95% within two, 99.7% within three.",
        "About 90% of values lie within 2 standard deviations.",
    ),
    (
        "Independent variable",
        "The one that you change to see its effect on the outcome.",
        "The outcome or response that is measured.",
    ),
    (
        "Confidence interval",
        "A 99% interval is wider than a 95% one; more data narrow it.",
        "A larger sample makes the interval wider.",
    ),
    (
        "Bootstrap",
        "Resample the data with replacement; about 37% of points are left out of each.",
        "Resample the data without replacement.",
    ),
    (
        "Type II error",
        "Keeping the null although the alternative is true. A lower alpha makes it more likely.",
        "A false positive.",
    ),
    (
        "Power",
        "Probability of rejecting the null when the alternative is true.",
        "The probability of rejecting a true null hypothesis.",
    ),
    (
        "Paired t-test",
        "A one-sample test on the differences; the pairs are independent of each other.",
        "Compares the means of two independent groups.",
    ),
    (
        "Mann-Whitney U test",
        "Nonparametric alternative to the independent t-test; for non-normal data.",
        "A parametric test for two groups.",
    ),
    (
        "Bonferroni correction",
        "Divide alpha by the number of tests; fewer false positives but more false negatives.",
        "It increases power.",
    ),
    (
        "AIC",
        "Akaike information criterion: the model with the lowest value wins.",
        "Akaike information criterion. A higher value is better.",
    ),
    ("Linearity of expectation", "Holds even for dependent variables.", "It requires independence."),
    (
        "Binomial distribution",
        "A sum of n Bernoulli trials; approximately normal for large n.",
        "A continuous distribution of successes.",
    ),
    ("Geometric distribution", "The number of failures before the first success.", "It is not memoryless."),
    (
        "Mutual information",
        "Zero exactly when the variables are independent; positive for dependent variables.",
        "It is not symmetric.",
    ),
    ("Singular matrix", "Determinant zero, so it cannot be inverted.", "A matrix that has an inverse."),
    (
        "Determinant",
        "Nonzero for an invertible matrix. The product of the eigenvalues.",
        "The sum of the eigenvalues of a matrix.",
    ),
    (
        "Rank",
        "Maximum number of independent columns of a matrix.",
        "The number of linearly dependent columns of a matrix.",
    ),
    ("L1 norm", "Sum of absolute values.", "The square root of the sum of squared components."),
]

RIGHT = [
    ("IQR", "Q3 - Q1, the range of the middle half. Ignores the lowest 25% and the highest 25%."),
    ("Third quartile", "25% of the values are greater than it."),
    ("Right skew", "Most values sit on the left and the tail stretches right."),
    ("Correlation", "Independence implies zero correlation."),
    ("Nominal data", "Labels such as colours, with no natural order."),
    ("Convenience sampling", "Asking whoever is around; cheap, but biased."),
    ("Central limit theorem", "If the population is normal, the sample mean is exactly normal."),
    ("Maximum likelihood estimation", "Equals MAP with a uniform prior."),
    ("Posterior", "Toward the back of the body."),
    ("Null hypothesis", "Says that the treatment has no effect. We reject it or fail to reject it."),
    ("Effect size", "How big a difference is, independent of sample size."),
    ("R-squared", "Share of variance explained. On test data it can be negative."),
    ("Exponential smoothing", "Weights decay for older observations."),
    ("Poisson distribution", "Counts of rare events. The waiting times between them are exponential."),
    ("Chi-squared distribution", "Becomes more symmetric as the degrees of freedom grow."),
    ("Entropy", "Expected surprise in bits; minimal for a certain outcome, maximal for a uniform one."),
    ("Linearly dependent", "The vectors are not independent: one is a combination of the rest."),
    ("Eigenvector", "A vector whose direction is unchanged; only its length changes."),
    ("Singular value decomposition", "Its singular values are non-negative."),
    ("Convex function", "Its graph lies below its chords and above its tangents."),
]

OTHER_SENSES = [
    ("Range", "The set of outputs of a function."),
    ("Posterior", "Toward the back of the body."),
    ("Power", "Work done per unit time, in watts."),
    ("Bootstrap", "A CSS framework with a responsive grid."),
    ("CI", "Continuous integration: merging and testing code often."),
]


@pytest.fixture
def reported(check):
    return lambda term, body: [each for each in check(f"## {term}\n\n{body}\n") if each["rule"].startswith("fact/")]


@pytest.mark.parametrize(("term", "right", "wrong"), PAIRS)
def test_only_the_wrong_note_is_reported(reported, term, right, wrong):
    assert not reported(term, right)
    assert reported(term, wrong)


@pytest.mark.parametrize(("term", "body"), RIGHT + OTHER_SENSES)
def test_a_right_note_or_another_sense_is_left_alone(reported, term, body):
    assert not reported(term, body)
