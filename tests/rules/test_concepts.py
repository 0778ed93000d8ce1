"""Duplicates and conflicts, which share one notion of the same concept."""

import pytest

from curate.text import similarity

LONG = "Warm air rises over the land and cooler air flows in from the water."


def pair(check, first, second):
    found = check({"a.md": first + "\n", "b.md": second + "\n"}, "--select", "duplicate,conflict")
    return [each["rule"] for each in found]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sea breeze", "What are sea-breezes?"),
        ("Weather vs climate", "Difference between climate and weather?"),
        ("Precipitation", "Precipittation"),
        ("Dew point temperature (DPT)", "DPT"),
        ("Relative air humidity", "RAH"),
        ("ReLU", "Rectified linear units"),
    ],
)
def test_two_names_of_one_concept(first, second, check):
    bodies = (
        "A notion that each forecast uses, with a linear activation.",
        "Something in a forecast, about air and neurons.",
    )
    assert pair(check, f"## {first}\n{bodies[0]}", f"## {second}\n{bodies[1]}") == ["duplicate/concept"]


def test_declared_aliases(check):
    first = "---\naliases: [onshore wind]\n---\n# Sea breeze\nIt blows on summer afternoons."
    assert pair(check, first, f"## Onshore wind\n{LONG}") == ["duplicate/concept"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("## Front (weather)\nWhere two air masses meet.", "## Front (war)\nWhere two armies meet."),
        ("## Cell\nThe smallest living unit.", "## Cell\nOne box in a spreadsheet."),
        ("## $D_i$\nThe demand of buyer i.", "## $d_i$\nThe demand of one firm."),
        ("## Absorption\nTaking a substance inside.", "## Adsorption\nHolding a substance on a surface."),
        (
            "## Fog\nA cloud that lies on the ground.",
            "## Fog\nEine Wolke, die auf dem Boden liegt und die Sicht nimmt.",
        ),
        (f"## Sea breeze\n{LONG}", f"## Land breeze\n{LONG.replace('land', 'lake')}"),
        ("## Capital of Peru?\nLima", "## Largest city of Peru?\nLima"),
        ("# Fog\n## Example\nA valley at dawn.", "# Hail\n## Example\nA storm in June."),
    ],
)
def test_look_alikes(first, second, check):
    assert pair(check, first, second) == []


def test_kinds_of_copy(check):
    assert pair(check, f"## Sea breeze\n{LONG}", f"## **SEA BREEZE?**\n{LONG.lower()}") == ["duplicate/exact"]
    assert pair(check, f"## Sea breeze\n{LONG}", f"## Sea breeze\n{LONG} Mostly.") == ["duplicate/near"]
    assert pair(check, f"## Why is the coast windy?\n{LONG}", f"## What cools a beach?\n{LONG}") == ["duplicate/answer"]


def test_a_group_is_reported_once_with_all_its_places(check):
    (finding,) = check({f"{name}.md": f"## Sea breeze\n{LONG}\n" for name in "abc"})
    assert [finding["path"], *(other["path"] for other in finding["related"])] == ["c.md", "a.md", "b.md"]


def test_a_conflict_quotes_both_phrases_and_is_no_duplicate(check):
    (finding,) = check({"a.md": "## Leap year\nIt has 366 days.\n", "b.md": "## Leap years\nThey last 364 days.\n"})
    assert (finding["rule"], finding["evidence"]) == (
        "conflict/statement",
        ["“They last 364 days” against “It has 366 days”"],
    )


def test_a_pack_settles_a_conflict(check):
    files = {"a.md": "## K-means\nA supervised algorithm.\n", "b.md": "## K-means\nAn unsupervised algorithm.\n"}
    (finding,) = check(files, "--select", "conflict")
    assert (finding["path"], finding["evidence"][1]) == ("a.md", "the pack supports the other entry")


def test_a_teams_glossary_is_trusted(check):
    files = {
        "curate.toml": 'trusted = ["glossary.md"]',
        "glossary.md": "## Sprint\nIt lasts 14 days.\n\n## Service level objective (SLO)\nOur uptime goal.\n",
        "a.md": "## Sprints\nEach one lasts 10 days.\n\n## SLO\nService level operation.\n",
    }
    found = check(files)
    assert [(each["rule"], each["path"]) for each in found if "fact" in each["rule"]] == [
        ("fact/contradicted", "a.md"),
        ("fact/acronym", "a.md"),
    ]
    assert check(files, "glossary.md", "--select", "fact,conflict") == []


def test_candidates_grow_with_the_entries_and_not_with_their_pairs():
    texts = dict.fromkeys(range(3000), LONG.split())
    assert len(list(similarity.candidates(texts))) < 10 * len(texts)
