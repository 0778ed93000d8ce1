"""Every form of every pack formula is held to something other than itself; see `held`."""

import inspect
import re

import numpy as np
import pytest
import sympy
from oracles import known_formulas, samples
from packs.held import registry
from sympy.parsing.sympy_parser import convert_xor, parse_expr, standard_transformations

pytestmark = pytest.mark.slow

ORACLES, CONVENTIONS = registry("ORACLES"), registry("CONVENTIONS")
IDENTITIES = [title for title, known in known_formulas().items() if known.formula.identity]
FORMULAS = [title for title in known_formulas() if title not in IDENTITIES]


def call(function, variable, **given):
    names = inspect.signature(function).parameters
    return function(*(given[name] if name in given else variable(name.rstrip("_")) for name in names))


def agree(ours, theirs):
    ours, theirs = np.ravel(ours).astype(float), np.ravel(theirs).astype(float)
    return ours.size == theirs.size and np.allclose(ours, theirs, rtol=1e-6, atol=1e-8)


def no_conventions():
    return []


def accepted(title, variable):
    """The oracle's value, and then each convention's."""

    def at(**changed):
        assert changed.keys() <= inspect.signature(ORACLES[title]).parameters.keys()
        return call(ORACLES[title], variable, **changed)

    first = at()
    return [first, *call(CONVENTIONS.get(title, no_conventions), variable, first=first, at=at)]


def test_every_formula_has_an_oracle_and_every_oracle_a_formula():
    assert set(FORMULAS) == set(ORACLES) >= set(CONVENTIONS)


@pytest.mark.parametrize("title", FORMULAS)
def test_the_first_form_is_the_oracles_and_each_other_is_a_convention(title):
    points = [(forms, accepted(title, variable)) for variable, forms in samples(title)]
    for forms, values in points:
        assert agree(forms[0], values[0])
    unheld = [
        text
        for index, text in enumerate(known_formulas()[title].formula.forms)
        if not any(all(agree(forms[index], values[n]) for forms, values in points) for n in range(len(points[0][1])))
    ]
    assert unheld == []


# A random variable is a function of the outcome, and five outcomes are equally likely.
OUTCOME = sympy.Symbol("outcome")


def outcomes(variable):
    return [float(variable.subs(OUTCOME, value)) for value in range(-2, 3)]


GENERAL = {
    **dict(zip("abcd", map(sympy.Float, (0.37, 0.61, 1.9, -2.3)), strict=True)),
    **dict(zip("ABC", map(sympy.Matrix, np.random.default_rng(0).normal(size=(3, 3, 3))), strict=True)),
    "X": sympy.exp(OUTCOME),
    "Y": OUTCOME**3 + 1,
    "Z": sympy.sin(OUTCOME + 1),
    "n": sympy.Integer(3),
    "k": sympy.Integer(2),
    "binom": sympy.binomial,
    "E": lambda x: np.mean(outcomes(x)),
    "Var": lambda x: np.var(outcomes(x)),
    "Cov": lambda x, y: np.cov(outcomes(x), outcomes(y), ddof=0)[0, 1],
}
UNCORRELATED = {"X": OUTCOME, "Y": OUTCOME**2}
SPECIAL_CASES = {
    "inverse of a transpose": {"A": sympy.rot_axis1(0.4) * sympy.rot_axis3(1.1)},
    "determinant of a multiple": {"A": sympy.Matrix([[1, 2], [3, 5]])},
    "variance of a sum": UNCORRELATED,
    "variance of a difference": UNCORRELATED,
    "variance of a linear combination": UNCORRELATED,
    "variance of a weighted difference": UNCORRELATED,
}


def by_sympy(text, case):
    text = re.sub(r"(?<=[\w)!]) (?=[\w(])", "*", text.replace("^T", ".T").replace("[", "(").replace("]", ")"))
    return np.array(parse_expr(text, GENERAL | case, (*standard_transformations, convert_xor)), float)


@pytest.mark.parametrize("title", IDENTITIES)
def test_sympy_finds_an_identitys_sides_equal(title):
    formula = known_formulas()[title].formula
    for left in formula.left:
        assert agree(by_sympy(left, {}), by_sympy(formula.forms[0], {}))
        for form in formula.forms[1:]:
            assert any(agree(by_sympy(left, case), by_sympy(form, case)) for case in ({}, SPECIAL_CASES.get(title, {})))
