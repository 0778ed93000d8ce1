from collections import Counter

import pytest
from oracles import known_formulas

from notes import LIBRARY, statuses

every_formula = pytest.mark.parametrize("known", known_formulas().values(), ids=known_formulas())


def test_titles_are_unique():
    titles = Counter(known.title for formulas in LIBRARY.formulas.values() for known in formulas)
    assert [title for title, count in titles.items() if count > 1] == []


@every_formula
def test_it_can_be_evaluated(known):
    assert list(known.problems()) == []


@every_formula
def test_each_form_passes_as_a_note_and_the_usual_one_is_verified(known):
    left = f"{known.formula.left[0]} = " if known.formula.identity else "= "
    for at, form in enumerate(known.formula.forms):
        body = f"${left}{form}$" if "\\" in left + form else f"`{left}{form}`"
        is_certain = at == 0 or (not known.formula.identity and known.reference.is_certain(at, frozenset()))
        assert statuses(known.title, body) in ([{"verified"}] if is_certain else [{"verified"}, {"unchecked"}]), body
