"""Each rule's own examples are its first tests."""

import re
from pathlib import Path

import pytest
from models import fault

from curate.rules.registry import COLLECTION_RULES, RULES

every_rule = pytest.mark.parametrize("about", RULES.values(), ids=RULES)

# What a model would say of the bad examples.
CLAIMS = {
    "formula/proofread": fault("L^2 / 12", "L^2 / 3", "formula"),
    "fact/proofread": fault("Sydney", "Canberra"),
    "conflict/proofread": fault("read aloud", family="conflict", witness="No bidder sees"),
    "duplicate/proofread": fault("Hypertension", family="duplicate", witness="High blood pressure"),
    "stub/proofread": fault("several reasons", family="stub"),
}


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
    if about.name in CLAIMS:
        request.getfixturevalue("proofread")({"note.md": about.bad}, CLAIMS[about.name])
    assert about.name in {finding["rule"] for finding in check(files(about.bad), info=True)}


@every_rule
def test_the_good_example_passes_every_rule(about, check, request):
    if about.name.startswith("grammar/"):
        request.getfixturevalue("languagetool")
    if about.name.endswith("/meaning"):
        request.getfixturevalue("deep")
    assert check(about.good, info=True) == []


COMPARING = {
    each.about.name: each.about for each in COLLECTION_RULES if not re.search("^grammar/|/meaning$", each.about.name)
}


@pytest.mark.parametrize("about", COMPARING.values(), ids=COMPARING)
def test_a_file_alone_meets_the_others_of_the_bad_example(about, check, proofread):
    """Fails if a rule finds entries by a key that `analysis/neighbours.py` does not offer."""
    apart = files(about.bad)
    if isinstance(apart, str):
        apart = {f"{at}.md": entry for at, entry in enumerate(re.split(r"(?m)^(?=## )", about.bad)) if entry}
    others = {f"other{at}.md": f"## Item {at}\n\n{at}\n" for at in range(1, 20)}
    if about.name in CLAIMS:
        proofread({"curate.toml": "", **apart}, CLAIMS[about.name])
    whole = check({"curate.toml": "", **apart, **others}, "--select", about.name, info=True)
    assert whole
    for finding in whole:
        assert finding in check({}, finding["path"], "--select", about.name, info=True)


def test_the_rules_page_is_current():
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    rows = [f"| `{about.name}` | {about.severity} | {about.summary} |" for about in RULES.values()]
    assert [line for line in page.splitlines() if line.startswith("| `")] == rows


def test_explaining_all_gives_each_rule_its_examples(curate):
    book = curate("explain", "--all").out
    assert all(f"## {about.name}\n" in book and about.bad in book and about.good in book for about in RULES.values())
