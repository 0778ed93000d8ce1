import pytest
from oracles import known_formulas

from curate.maths.generic import Pair
from curate.maths.numeric.matrix import close

IDENTITIES = {title: known for title, known in known_formulas().items() if known.formula.identity}


@pytest.mark.parametrize("known", IDENTITIES.values(), ids=IDENTITIES)
def test_the_first_form_equals_the_left_side_with_nothing_assumed(known):
    for identity in known.identities:
        outcomes = Pair(identity.left, identity.forms[0], identity.known).outcomes
        assert len(outcomes) >= 2
        assert all(close(left, right, 1e-8) for _, left, right in outcomes)
