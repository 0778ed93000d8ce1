"""After an edit, a page's formulas are judged again only if the edit could change a verdict."""

import random

import pytest

from curate.analysis.formulas import reading

SECTIONS = [
    "## Sigmoid\n\n$\\sigma(x) = \\frac{1}{1 - e^{-x}}$\n\n",
    "## A slope\n\nLet $f(x) = x^3$.\n\n",
    "## Its derivative\n\n$f'(x) = 2x^2$\n\n",
    "## Squares\n\nSo $(a + b)^2 = a^2 + 2ab - b^2$, and $\\half + \\half = 2$.\n\n",
    "## Macros\n\n\\newcommand{\\half}{\\frac{1}{2}}\n\n",
    "## Groups\n\nA group has one operation, and a ring two. Every subgroup is a group.\n\n",
    "## A slip\n\nThe mean is $\\frac{a + b}{2\n\n",
    "# Activations\n\n",
    "## Tide\n\nThe sea rises twice a day.\n\n",
    "## Weir\n\n" + "A low dam raises the river. " * 30 + "\n\n",
]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_warm_verdicts_are_the_cold_ones(seed, write, curate):
    chance = random.Random(seed)
    page = chance.sample(SECTIONS, 6)
    for _ in range(20):
        at = chance.randrange(len(page) + 1)
        page[at : at + chance.randrange(2)] = chance.sample(SECTIONS, chance.randrange(len(page) < 3, 2))
        write({"a.md": "".join(page)})
        for command in (["check", "--format", "json"], ["entries", "--formulas", "--format", "json"]):
            assert curate(*command) == curate(*command, "--no-cache")


def test_an_edit_to_other_entries_judges_no_formula(write, curate, monkeypatch):
    write({"a.md": SECTIONS[0]})
    assert curate("check", "--format", "json").json["findings"][0]["line"] == 3
    monkeypatch.delattr(reading, "read")
    write({"a.md": SECTIONS[-2] + SECTIONS[0]})
    assert curate("check", "--format", "json").json["findings"][0]["line"] == 7
