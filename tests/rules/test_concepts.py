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
    said = list(texts.values())
    index = similarity.Bands(list(map(similarity.bands, said)), list(map(similarity.signature, said)))
    assert sum(len(index.candidates(at)) for at in range(len(said))) < 20 * len(said)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The set X ∪ Y", "The set X ∩ Y"),
        ("Machine", "State machine"),
        ("Celsius to and from kelvin", "Celsius from and to kelvin"),
        ("Wind chill", "Wind chill / definition"),
        ("Melt →", "Melt →"),
        ("Main uses of DNA", "Main uses of RNA"),
        ("Area when sides = (2, 3)", "Area when sides = (4, 5)"),
    ],
)
def test_terms_that_only_look_alike(first, second, check):
    bodies = "A notion from the second lesson.", "This notion came up in homework."
    assert pair(check, f"## {first}\n{bodies[0]}", f"## {second}\n{bodies[1]}") == []
    assert pair(check, f"## Sleet\n{bodies[0]}", f"## Sleet\n{bodies[1]}") == ["duplicate/concept"]


def test_state_is_still_a_command(check):
    assert pair(check, f"## Ballot's law\n{LONG}", f"## State Ballot's law\n{LONG}") == ["duplicate/exact"]


def test_a_section_does_not_repeat_its_page(check):
    note = f"# Sea breeze\n\n{LONG}\n\n## Definition\n\nCooler air that flows from the water over warm land.\n"
    assert check(note, "--select", "duplicate") == []


def test_sources_under_qualified_titles(check):
    sources = "\n\n## References\n\nAdapted from the school's printed weather handbook, third edition."
    assert pair(check, f"# Front (weather)\n\n{LONG}{sources}", f"# Eye (storm)\n\nIts calm centre.{sources}") == []


def test_a_list_of_links_defines_nothing(check):
    links = "- [Coast winds](https://example.org/a)\n- [Warm air](https://example.org/b)"
    assert pair(check, f"## Sea breeze\n{LONG}", f"## Sea breeze\n{links}") == []


def test_lists_that_differ_by_a_name(check):
    days = "Oslo, Bergen, Malmo, Turku, Riga, Tartu"
    assert pair(check, f"## Snow in March\n{days}", f"## Ports with ferries\n{days}, Kiel") == []


def test_a_formula_sheet_goes_with_the_notes(check):
    prose, formula = "## Wind load\nThe push of moving air on a wall.", "## Wind load\n$$F = q A$$\n"
    others = "".join(f"\n## Load case {number}\n$$F = {number} w$$\n" for number in range(2, 10))
    assert pair(check, prose, formula + others) == []
    assert pair(check, prose, formula) == ["duplicate/concept"]


@pytest.mark.parametrize(
    "note",
    [
        "## Saddle point\nBesides local minima, an optimizer can stall at these flat spots.",
        "## Cross-validation\nThe data are split into five parts and the training-validation round is repeated.",
    ],
)
def test_true_statements_with_a_pack_s_words(note, check):
    assert check(note + "\n", "--select", "fact") == []


def test_a_chance_of_failing_denies_nothing(check):
    claim, opening = "## Rain gauge\nThe funnel catches drizzle.", "## Rain gauge\nA funnel over a jar. "
    assert "conflict/statement" in pair(check, claim, opening + "The funnel does not catch drizzle.")
    hedged = opening + "We note the chance that the funnel does not catch drizzle."
    assert "conflict/statement" not in pair(check, claim, hedged)


@pytest.mark.parametrize(("title", "expected"), [("Quiz", []), ("Summary", ["duplicate/concept"])])
def test_a_quiz_asks_again_on_purpose(title, expected, check):
    asked = f"# {title}\n\n## What is a sea breeze?\nAn onshore wind on summer afternoons."
    assert pair(check, f"## Sea breeze\n{LONG}", asked) == expected


def test_one_shared_word_does_not_join_two_senses(check):
    first = "## Current\nA steady drift of ocean water, driven by wind, salt and large temperature gaps."
    second = "## Current\nElectric charge passing each second along a wire, large near shorted batteries."
    assert pair(check, first, second) == []


def test_preventing_a_thing_agrees_with_denying_it(check):
    notes = {
        "a.md": "## Primer\n\nA coat that keeps the metal from absorbing water.\n",
        "b.md": "## Primer\n\nThe metal does not absorb water.\n",
    }
    assert check(notes, "--select", "conflict") == []
    assert check({"a.md": "## Primer\n\nThe metal absorbs water.\n"}, "--select", "conflict") != []
