import pytest
from oracles import known_formulas

from curate.maths.semantics.pair import Pair
from curate.maths.semantics.scope import Scope

IDENTITIES = {title: known for title, known in known_formulas().items() if known.formula.identity}


@pytest.mark.parametrize("known", IDENTITIES.values(), ids=IDENTITIES)
def test_the_first_form_equals_the_left_side_with_nothing_assumed(known):
    for identity in known.identities:
        pair = Pair(identity.left, identity.forms[0], Scope("", {}), identity.known)
        assert pair.wanting(pair.left).is_met_by(pair.right)
