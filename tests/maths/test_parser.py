import contextlib
import math

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from curate.maths.numeric.evaluate import World
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import expression
from curate.maths.syntax.tree import Unreadable
from notes import judged, statuses

VALUES = {"a": 2.0, "b": 3.0, "c": 5.0, "x": 0.5, "e": math.e, "π": math.pi, "σ": 4.0}


def values(text):
    results = (World(VALUES).evaluate(node) for node in expression(text))
    return [round(value, 9) for value in results if value is not None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2ab", 12),
        ("-a^2", -4),
        ("a^b^a", 512),
        ("1 / (1 - e^-x)", 1 / (1 - math.exp(-0.5))),
        (r"\frac12 a", 1),
        (r"{a \over c}", 0.4),
        (r"\sqrt[3]{8} \left( a + b \right)", 10),
        ("σ² ÷ 𝑎", 8),
        ("½ b", 1.5),
        ("2|a - c|", 6),
        (r"\sin^2 x + \cos^2 x", 1),
        (r"\log_2 8", 3),
        ("np.sqrt(a**2)", 2),
        ("1,000 * 5%", 50),
        (r"\binom{5}{2} + 3!", 16),
        (r"\sum_{k=1}^{4} k^2 + 1", 31),
        (r"\int_0^\infty e^{-2t} dt", 0.5),
        (r"\frac{d}{dx} x^3", 0.75),
        (r"\begin{vmatrix} a & b \\ 1 & c \end{vmatrix}", 7),
        (r"\begin{cases} a & x > 1 \\ b & \text{otherwise} \end{cases}", 3),
    ],
)
def test_the_likeliest_reading(text, expected):
    assert values(text)[0] == pytest.approx(expected)


@pytest.mark.parametrize(("text", "expected"), [("1/2a", {0.25, 1}), ("3 x 4", {6, 12}), (r"2\frac{1}{2}", {1, 2.5})])
def test_an_ambiguous_formula_has_each_sensible_reading(text, expected):
    assert set(values(text)) >= expected


@pytest.mark.parametrize("text", ["a +", r"\frac{a}{b} +", "1 2", "(a", "__import__('os')"])
def test_nothing_is_half_read(text):
    with pytest.raises(Unreadable):
        expression(text)


@pytest.mark.parametrize(
    "text",
    [
        "9^{9^{9^9}} = 2",
        r"\sum_{k=1}^{1000000000} k = 2",
        r"\sum_{i=1}^{900} \sum_{j=1}^{900} \sum_{k=1}^{900} ijk = 2",
        "(" * 300 + "2" + ")" * 300 + " + 2 = 5",
        "-" * 390 + "2 = 5",
        "2" + "+2" * 190 + "+x = 5",
        "99999999! / 2 = 3",
    ],
)
def test_huge_and_deep_formulas_are_unchecked(text):
    assert statuses("Test", f"${text}$") == {"unchecked"}


def test_a_tower_of_powers_in_plain_text():
    assert statuses("Test", "9^9^9^9 = 2") == {"unchecked"}


leaves = st.sampled_from([*sympy.symbols("a b c"), *map(sympy.Integer, (2, 7))])
trees = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.builds(lambda p, q: p + q, inner, inner),
        st.builds(lambda p, q: p - 3 * q, inner, inner),
        st.builds(lambda p, q: p * q, inner, inner),
        st.builds(lambda p, q: p / (q**2 + 1), inner, inner),
        st.builds(lambda p: sympy.sqrt(p**2 + 1), inner),
        st.builds(sympy.sin, inner),
    ),
    max_leaves=6,
)


@given(trees, st.booleans())
def test_we_read_what_sympy_writes_and_what_we_write(tree, latex):
    expected = float(tree.subs({name: VALUES[name] for name in "abc"}))
    text = sympy.latex(tree) if latex else str(tree)
    assert pytest.approx(expected, abs=1e-7) in values(text)
    for node in expression(text):
        if (value := World(VALUES).evaluate(node)) is not None:
            assert pytest.approx(value, abs=1e-7) in values(render(node, latex))


PIECES = (
    r"a b x f P E d 1 2.5 + - * / ^ _ = = ( ) [ ] { } | , ' ! \frac \sum \int \hat \lim \to ∂ ∇ dx log max \\ &".split()
)


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_any_text_gets_a_verdict_or_is_passed_over(text):
    with contextlib.suppress(Unreadable):
        expression(text)
    assert all(checked.reason for checked in judged("Softmax", f"${text}$"))


@pytest.mark.parametrize("factors", ["a " * 401, "abc " * 200, "abcd " * 390, "w_" + "abc" * 400])
def test_a_long_product_is_refused_however_its_letters_are_spaced(factors):
    (checked,) = judged("Volume", f"$$y = {factors}$$")
    assert (checked.status, checked.reason) == ("unchecked", "it is longer than the limit of 400 symbols")


@pytest.mark.parametrize("side", ["a " * 398, "abc " * 132, "2 - " * 198 + "2", "x" + "'" * 398])
def test_the_deepest_formulas_within_the_limit_are_read(side):
    (checked,) = judged("Volume", f"$${side} = {side}$$")
    assert checked.status != "wrong" and "limit" not in checked.reason
