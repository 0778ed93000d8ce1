"""Statistics, mathematics and physics in the notation of real notes."""

import re

import pytest

from notes import statuses

CHOICE = re.compile("«(.*?)¦(.*?)»")
# Each note holds both versions, as «right¦wrong».
SLIPS = [
    ("Sample variance", r"$s^2 = \frac{1}{n-1}\sum_{i=1}^n (x_i-\bar{x})«^2¦»$"),
    ("Standard deviation", r"$\sigma = «\sqrt¦»{\frac{1}{N}\sum_{i=1}^N (x_i-\mu)^2}$"),
    ("Mean", r"$\bar{x} = «\frac{1}{n}¦\frac{1}{n-1}»\sum_{i=1}^n x_i$"),
    ("Correlation coefficient", r"$\rho = \frac{Cov(X,Y)}{«\sqrt¦»{Var(X) Var(Y)}}$"),
    ("Z score", "`z = «(x - mu)¦x - mu» / sigma`"),
    ("Variance of the sample mean", r"$Var(\bar{X}) = \frac{\sigma«^2¦»}{n}$"),
    ("95% confidence interval", r"$\bar{x} \pm 1.96 \frac{s}{«\sqrt{n}¦n»}$"),
    ("Two-sample z-test", r"$z = \frac{(\bar{x}_1-\bar{x}_2)-(\mu_1-\mu_2)}{\sqrt{\sigma_1«^2¦»/n_1+\sigma_2^2/n_2}}$"),
    (
        "Welch-Satterthwaite equation",
        r"$\nu = \frac{(s_1^2/n_1+s_2^2/n_2)«^2¦»}{\frac{(s_1^2/n_1)^2}{n_1-1}+\frac{(s_2^2/n_2)^2}{n_2-1}}$",
    ),
    ("Chi-square goodness of fit", r"$\chi^2 = \sum \frac{(O_i-E_i)^2}{«E_i¦O_i»}$"),
    ("F statistic", r"$F = «\frac{MSB}{MSW}¦\frac{MSW}{MSB}»$"),
    ("Between-group sum of squares", r"$SSB = \sum_j n_j (\bar{x}_j-\bar{x})«^2¦»$"),
    ("Bias of an estimator", r"$Bias(\hat\theta) = E[\hat\theta] «-¦+» \theta$"),
    ("Simple linear regression", r"$\hat\beta_0 = \bar{y} «-¦+» \hat\beta_1\bar{x}$"),
    ("Simple linear regression", r"$\hat\beta_1 = \frac{\sum (x_i-\bar{x})(y_i-\bar{y})}{\sum (x_i-\bar{x})«^2¦»}$"),
    ("Binomial PMF", r"$P(X=k) = \frac{n!}{k!(n-k)!}«p^k(1-p)^{n-k}¦p^{n-k}(1-p)^k»$"),
    ("Poisson pmf", "`p = «lam**k¦k**lam» * np.exp(-lam) / factorial(k)`"),
    ("Normal distribution", r"$f(x) = \frac{1}{\sigma\sqrt{2\pi}}e^{«-¦»\frac{(x-\mu)^2}{2\sigma^2}}$"),
    (
        "Gaussian",
        r"$\mathcal{N}(x|\mu,\sigma^2) = \frac{1}{\sqrt{2\pi\sigma^2}}\exp(-\frac{(x-\mu)^2}{«2¦»\sigma^2})$",
    ),
    (
        "Gaussian density",
        "`pdf = np.exp(-(x - mu)**2 / «(2 * sigma**2)¦2 * sigma**2») / np.sqrt(2 * np.pi * sigma**2)`",
    ),
    (
        "Log-likelihood of the normal distribution",
        r"$\ell(\mu,\sigma^2) = -\frac{n}{2}\log(2\pi\sigma^2) «-¦+» \frac{1}{2\sigma^2}\sum_{i=1}^n (x_i-\mu)^2$",
    ),
    (
        "Multivariate Gaussian",
        r"$p(x) = \frac{1}{(2\pi)^{d/2}|\Sigma|^{1/2}}\exp(-\frac{1}{2}(x-\mu)^T\Sigma«^{-1}¦»(x-\mu))$",
    ),
    ("Permutations", r"$P(n,r) = \frac{n!}{«¦r!»(n-r)!}$"),
    ("KL divergence", r"$D_{KL}(P\|Q) = \sum_i P(i)\log«\frac{P(i)}{Q(i)}¦\frac{Q(i)}{P(i)}»$"),
    ("L2 norm", r"$\|x\|_2 = «\sqrt¦»{\sum_i x_i^2}$"),
    ("L1 norm", r"$\|x\|_1 = \sum_i «|x_i|¦x_i»$"),
    ("Dot product", r"$a \cdot b = \|a\|\|b\|«\cos¦\sin»\theta$"),
    ("Determinant", r"For a 2x2 matrix, $\det(A) = ad «-¦+» bc$"),
    ("Inverse of a 2x2 matrix", r"$A^{-1} = \frac{1}{ad-bc}\begin{pmatrix} «d¦a» & -b \\ -c & «a¦d» \end{pmatrix}$"),
    ("Inverse rules", r"$(\beta M)^{-1} = «\frac{1}{\beta}¦\beta» M^{-1}$"),
    ("Determinant rules", r"$\det(sB) = s«^n¦»\det(B)$"),
    ("Quadratic equation", "`x = (-b + sqrt(b**2 - 4*a*c)) / «(2*a)¦2*a»`"),
    ("Double angle", r"$\cos 2x = \cos^2 x «-¦+» \sin^2 x$"),
    ("Double angle", r"$\sin(2\theta) = «2¦»\sin\theta\cos\theta$"),
    ("Ideal gas law", "$PV = «nRT¦nR/T»$"),
    ("Equations of motion", r"$s = ut+\frac{1}{2}at«^2¦»$"),
    ("Equations of motion", "$v^2 = u^2+«2¦»as$"),
    ("Photon energy", r"$E = «\hbar\omega¦\hbar/\omega»$"),
    ("Linearity", "$E[cZ+d] = cE[Z]«+d¦»$"),
]
RIGHT = [
    ("Variance", r"$Var(\bar{X}) = \sigma^2/n$"),
    ("Correlation", r"$r = \frac{\sum xy}{\sqrt{\sum x^2 \sum y^2}}$"),
    ("Gaussian", "$f(x) = e^{-x^2}$"),
    ("Determinant", r"$\det(A) = a(ei-fh)-b(di-fg)+c(dh-eg)$"),
    ("Quadratic equation", r"The vertex is at $x = -\frac{b}{2a}$"),
    ("Multivariate Gaussian", r"$p(x) = \frac{1}{\sqrt{|2\pi\Sigma|}}\exp(-\frac{1}{2}(x-\mu)^T\Sigma^{-1}(x-\mu))$"),
    ("Conditional entropy", r"$H(Y|X) = \sum_x p(x)H(Y|X=x)$"),
    ("L2 norm", r"$\|w\|_2^2 = \sum_j w_j^2$"),
    ("L2 norm", r"$\|x\| = \sqrt{x_1^2+x_2^2+x_3^2}$"),
    ("Equations of motion", "$x = x_0+vt$"),
    (
        "Gaussian distribution",
        r"$N(x|\mu,\Sigma) = \frac{1}{(2\pi)^{D/2}|\Sigma|^{1/2}}\exp(-\frac{1}{2}(x-\mu)^T\Sigma^{-1}(x-\mu))$",
    ),
    ("Mean", r"$E[X] = \sum_i E[X_i]$"),
    ("Permutations", "Around a table there are $(n-1)!$"),
    ("Combinations", r"With repetition: $\binom{n+k-1}{k}$"),
]


@pytest.mark.parametrize(("term", "note"), SLIPS)
def test_a_slip_is_told_from_the_formula(term, note):
    assert statuses(term, CHOICE.sub(r"\1", note)) == {"verified"}
    assert statuses(term, CHOICE.sub(r"\2", note)) == {"wrong"}


@pytest.mark.parametrize(("term", "note"), RIGHT)
def test_a_neighbouring_formula_raises_no_alarm(term, note):
    assert statuses(term, note) <= {"verified", "defined", "unchecked"}
