from collections import Counter

import pytest
from oracles import known_formulas

from curate.packs.library import load
from curate.readers.formats import read
from curate.rules.formula.judge import judge

LIBRARY = load()
every_formula = pytest.mark.parametrize("known", known_formulas().values(), ids=known_formulas())


def verdicts(term, body):
    (entry,) = read("note.md", f"# {term}\n\n{body}\n".encode()).entries
    return [(checked.status, checked.reason) for checked in judge(entry, term, LIBRARY)]


def test_titles_are_unique():
    titles = Counter(known.title for formulas in LIBRARY.formulas.values() for known in formulas)
    assert [title for title, count in titles.items() if count > 1] == []


@every_formula
def test_it_can_be_evaluated(known):
    assert list(known.problems()) == []


@every_formula
def test_each_form_is_verified_as_a_note(known):
    left = f"{known.formula.left[0]} = " if known.formula.identity else "= "
    for form in known.formula.forms:
        body = f"${left}{form}$" if "\\" in left + form else f"`{left}{form}`"
        assert {status for status, _ in verdicts(known.title, body)} == {"verified"}, verdicts(known.title, body)
