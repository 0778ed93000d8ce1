import random

import pytest
from fuzz.formulas import mutated, seeds, verdicts

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_formula_gets_a_verdict(seed):
    chance = random.Random(seed)
    found = [checked for case in chance.sample(seeds(), 80) for checked in verdicts(mutated(case, chance))]
    assert {"unchecked", "malformed"} <= {checked.status for checked in found}


@pytest.mark.parametrize(
    "formula",
    [
        r"\frac{dt}{dt'} = \gamma",
        r"\int f(x') dx' = 1",
        r"\frac{dx}{dx''} = 2",
        r"\frac{\partial x}{\partial x'} = \cos\theta",
        r"\frac{dy}{dy'} y = y^2",
    ],
)
def test_a_primed_variable_is_no_derivative(formula, check):
    assert check(f"## Frames\n\nThe two are related by ${formula}$.\n") == []
