"""Machine-learning formulas in the notation of real notes."""

import pytest

from curate.packs.library import load
from curate.readers.formats import read
from curate.rules.formula.judge import judge

LIBRARY = load()
RIGHT_AND_WRONG = [
    ("Gradient descent", r"\theta = \theta - \alpha \nabla J(\theta)", r"\theta = \theta + \alpha \nabla J(\theta)"),
    ("Adam", r"v_t = \beta_2 v_{t-1} + (1-\beta_2) g_t^2", r"v_t = \beta_2 v_{t-1} + (1-\beta_2) g_t"),
    ("Convolutional layer", "O = (W - K + 2P) / S + 1", "O = (W + K + 2P) / S + 1"),
    ("Hinge loss", r"L = \max(0, 1 - t \cdot y)", r"L = \max(0, 1 + y f(x))"),
    ("TD error", r"\delta = r + \gamma V(s') - V(s)", r"\delta = r + \gamma V(s) - V(s')"),
    (
        "Q-learning",
        r"Q(s,a) \leftarrow Q(s,a) + \alpha [r + \gamma \max_{a'} Q(s',a') - Q(s,a)]",
        r"Q(s,a) \leftarrow Q(s,a) + \alpha [r + \gamma \max_{a'} Q(s',a') + Q(s,a)]",
    ),
]
RIGHT = [
    ("Linear regression", r"J(w,b) = \frac{1}{2m}\sum_{i=1}^m (w x_i + b - y_i)^2"),
    ("RBF kernel", r"K(x_i,x_j) = \exp(-\frac{\|x_i-x_j\|^2}{2\sigma^2})"),
    ("Euclidean distance", r"d = \|x_i-x_j\|"),
    ("IDF", r"idf_i = \log(n/n_i)"),
    ("UCB", r"UCB = \bar{x}_j + \sqrt{\frac{2\ln n}{n_j}}"),
    ("Gini index", "G = 1 - (p_1^2 + p_2^2 + p_3^2)"),
]


def statuses(term, formula):
    (entry,) = read("note.md", f"# {term}\n\n${formula}$\n".encode()).entries
    return [checked.status for checked in judge(entry, term, LIBRARY)]


@pytest.mark.parametrize(("term", "right", "wrong"), RIGHT_AND_WRONG)
def test_a_slip_is_told_from_the_formula(term, right, wrong):
    assert statuses(term, right) == ["verified"]
    assert statuses(term, wrong) == ["wrong"]


@pytest.mark.parametrize(("term", "formula"), RIGHT)
def test_other_notations_raise_no_alarm(term, formula):
    assert statuses(term, formula) in (["verified"], ["unchecked"])
