"""Each rule's own examples are its first tests."""

import re
from pathlib import Path

import pytest

from curate.output import manual
from curate.rules.registry import RULES

every_rule = pytest.mark.parametrize("about", RULES.values(), ids=RULES)


def files(example):
    """A comment that holds a file's name starts that file."""
    parts = re.split(r"<!-- (\w+\.\w+) -->\n", example)
    return dict(zip(parts[1::2], parts[2::2], strict=True)) or example


@every_rule
def test_the_bad_example_is_reported(about, check, request):
    if about.name.startswith("grammar/"):
        request.getfixturevalue("languagetool")
    if about.name.endswith("/meaning"):
        request.getfixturevalue("deep")
    assert about.name in {finding["rule"] for finding in check(files(about.bad), info=True)}


@every_rule
def test_the_good_example_passes_every_rule(about, check, request):
    if about.name.startswith("grammar/"):
        request.getfixturevalue("languagetool")
    if about.name.endswith("/meaning"):
        request.getfixturevalue("deep")
    assert check(about.good, info=True) == []


def test_the_rules_page_is_current():
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    assert page == manual.book(list(RULES.values())) + "\n", "run: curate explain --all > docs/rules.md"
