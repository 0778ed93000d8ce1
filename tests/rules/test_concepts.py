"""Duplicates and conflicts, which share one notion of the same concept."""

from curate.text import similarity

LONG = "Warm air rises over the land and cooler air flows in from the water."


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
    files = {"a.md": "## Weir\nIt raises the river.\n", "b.md": "## Weir\nIt lowers the river.\n"}
    files["curate.toml"] = 'packs = ["rivers.toml"]'
    files["rivers.toml"] = 'subject = "rivers"\n[[concept]]\nname = "weir"\nfacts = ["It raises the river."]'
    (finding,) = check(files, "--select", "conflict")
    assert (finding["path"], finding["evidence"][1]) == ("b.md", "the pack supports the other entry")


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
    hashes = list(map(similarity.hashes, said))
    index = similarity.Bands(list(map(similarity.bands, hashes)), list(map(similarity.signature, hashes)))
    assert sum(len(index.candidates(at)) for at in range(len(said))) < 20 * len(said)
