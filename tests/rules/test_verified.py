"""Only what is certainly maths, read with a certain meaning, is verified. Each doubtful note has a certain twin."""

import pytest

from notes import judged, statuses

DQN = r"$L = (r + {} \max_{{a'}} Q(s',a') - Q(s,a))^2$"


@pytest.mark.parametrize(
    ("term", "doubtful", "certain"),
    [
        ("Vectors", "[1,2,3] × [4,5,6] = [4,10,18]", "[1,2,3] + [4,5,6] = [5,7,9]"),
        ("Vectors", r"$[1,2,3] \times [4,5,6] = [-3,6,-3]$", r"$[1,2,3] \cdot [4,5,6] = 32$"),
        ("Vectors", r"$[a,b,c] \times [x,y,z] = [ax,by,cz]$", r"$[a,b,c] \cdot [x,y,z] = ax + by + cz$"),
        ("Grids", "$[[1,2],[3,4]] = [1,2,3,4]$", "$[[1,2],[3,4]]^T = [[1,3],[2,4]]$"),
        ("Grids", "$2 [[a,b],[x,y]] = [2a,2b,2x,2y]$", "$2 [[a,b],[x,y]] = [[2a,2b],[2x,2y]]$"),
        ("Halves", "$7/2 = 3$", "$7/2 = 3.5$"),
        ("Roots", r"$\sqrt{10} \approx 3.4$", r"$\sqrt{10} \approx 3.16$"),
        ("Batches", "(X^{1}, Y^{1}) = (X, Y)", "$(x^2)^3 = x^6$"),
        ("Likelihood", r"$d \log L / dx = 0$", r"$\frac{d}{dx} \log x = 1/x$"),
        ("Orbits", r"$\frac{d^2 u}{dt^2} + k \frac{dv}{dt} = 0$", r"$\frac{d}{dt} (k t^2) = 2 k t$"),
        ("Centre", "$uv = vu$", "$(u + v) w = wu + wv$"),
        ("Similarity", "$P x P^{-1} = x$", "$p x p^{-1} = x$"),
        ("Symmetry", "$M^T = M$", "$(MN)^T = N^T M^T$"),
        ("Powers", "In this subgroup, $(gh)^3 = g^3 h^3$.", "$(gh)^3 = g^3 h^3$"),
        ("Roots", r"$\sqrt{u^2} = u$", r"$\sqrt{u^2} = |u|$"),
        ("Squares", "Let $h = 0.000001$. Then $h^2 = 0.00000000001$.", "Let $h = 0.1$. Then $h^2 = 0.01$."),
        ("Lines", "$y = 2x$. We must satisfy $y - 2x = 0$.", "$y = 2x$. So $y - 2x = 0$."),
    ],
)
def test_sides_that_agree_only_as_we_read_them(term, doubtful, certain):
    assert judged(term, doubtful)[-1].status == "unchecked"
    assert judged(term, certain)[-1].status == "verified"


@pytest.mark.parametrize(
    ("term", "doubtful", "certain"),
    [
        ("Dropout", "cats/dogs", "$a m / (1 - p)$"),
        ("Recall", "A label is binary (yes/no).", "TP / (TP + FN)"),
        ("Dropout", "Of the two, the a/p one is faster.", "$y = a m / p$"),
        ("Residual connection", "$u + v$", "$y = F(x) + x$"),
        ("ReLU", r"Later we clip $\max(0, x) + 0$ again.", r"$\max(0, u)$"),
        ("Logistic regression", r"$P(y=1) = 1/(1+e^{\theta^T x})$", r"$p = 1/(1+e^{-\theta^T x})$"),
        ("Logistic regression", r"$p = 1/(1+e^{\theta^T x})$", r"$p = 1/(1+e^{-\theta^T x})$"),
        ("Logistic regression", r"$P(y=0) = 1/(1+e^{-\theta^T x})$", r"$h(x) = 1/(1+e^{-\theta^T x})$"),
        ("Mean", r"$\bar x = \frac1N \sum_{i=0}^N x_i$", r"$\bar x = \frac1N \sum_{i=0}^{N-1} x_i$"),
        ("Mean", r"$\bar x = \frac1N \sum_{i=2}^N x_i$", r"$\bar x = \frac1N \sum_{i=1}^N x_i$"),
        ("Mean", r"$\bar x = \frac1n \sum_{i=1}^m x_i$", r"$\bar x = \frac1m \sum_{i=1}^m x_i$"),
        ("Deep Q-learning loss", DQN.format(""), DQN.format(r"\gamma")),
        ("Cross-entropy", r"$L(\hat y, y) = -\sum_i \hat y_i \log y_i$", r"$L = -\sum_i y_i \log \hat y_i$"),
        ("TD error", r"$\gamma = r + \gamma V(s') - V(s)$", r"$\delta = r + \gamma V(s') - V(s)$"),
        (
            "Gradient descent",
            r"$x_{k+1} = x_k + \alpha \nabla f(x_k)$",
            r"$x_{k+1} = x_k - \alpha \nabla f(x_k)$",
        ),
    ],
)
def test_a_likeness_to_a_known_formula(term, doubtful, certain):
    assert "verified" not in statuses(term, doubtful)
    assert statuses(term, certain) == {"verified"}


@pytest.mark.parametrize(
    ("term", "excused", "wrong"),
    [
        ("Difference", "$Var(X_1-X_2) = Var(X_1)+Var(X_2)$", "$Var(X_1-X_2) = Var(X_1)-Var(X_2)$"),
        ("Leaky ReLU", "`a = np.maximum(0.01 * z, z)`", "`a = np.minimum(0.01 * z, z)`"),
        ("Chebyshev's inequality", r"$P(|Y - m| > t) \le \sigma^2 / t^2$", r"$P(|Y - m| > t) \le \sigma / t^2$"),
        (
            "MSE of an estimator",
            r"$MSE(\hat\theta) = Var(\hat\theta) + Bias(\hat\theta)^2$",
            r"$MSE(\hat\theta) = Var(\hat\theta) + Bias(\hat\theta)$",
        ),
    ],
)
def test_a_formula_that_cannot_be_confirmed_is_still_told_from_a_slip(term, excused, wrong):
    assert statuses(term, excused) <= {"unchecked"}
    assert statuses(term, wrong) == {"wrong"}
