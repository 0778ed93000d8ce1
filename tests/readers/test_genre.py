"""A file's genre, and what the readers take for entries in it."""

import pytest

TERMS = ["Halyard", "Sheet", "Shroud", "Forestay", "Vang", "Outhaul"]
LIST = "".join(f"## {term}\n\nA line that is kept at place {at}.\n\n" for at, term in enumerate(TERMS))
PROSE = "A sail draws best when the air leaves it smoothly, so ease it until it lifts and then pull it in. " * 5


@pytest.fixture
def entries(write, curate):
    def read(files):
        write(files)
        return curate("entries", "--format", "json").json["entries"]

    return read


@pytest.mark.parametrize(
    ("name", "text", "genre"),
    [
        ("a.csv", "Halyard,Hoists a sail\nSheet,Trims a sail\n", "deck"),
        ("flashcards.md", "Q: What hoists a sail?\nA: A halyard.\n", "deck"),
        ("a.md", f"# Rigging\n\n{LIST}", "glossary"),
        ("a.md", "# Rigging glossary\n\n## Sheet\n\nIt trims a sail.\n", "glossary"),
        ("a.md", "# Sheet\n\n## Wear\n\nIt frays.\n\n## Care\n\nRinse it.\n", "page"),
        ("a.md", f"# Trim\n\n## Upwind\n\n{PROSE}\n\n## Downwind\n\n{PROSE}\n", "page"),
        ("a.md", "".join(f"## {boat}\n\n{LIST.replace('##', '###')}" for boat in ("Sloop", "Ketch", "Yawl")), "page"),
        ("a.md", f"- Trim\n  - {PROSE}\n  - Watch the leech\n", "outline"),
        ("a.md", f"---\nmarp: true\n---\n{LIST}", "slides"),
    ],
)
def test_genres(name, text, genre, entries):
    assert {each["genre"] for each in entries({name: text})} == {genre}


def test_the_config_sets_a_genre(entries, check):
    page = f"# Trim\n\n## Upwind\n\n{PROSE}\n\n## Reaching\n\n## Downwind\n\n{PROSE}\n"
    assert check({"a.md": page, "b.md": LIST}, "--select", "stub") == []
    found = entries({"curate.toml": 'genres = { "a.md" = "glossary", "b.md" = "not-notes" }'})
    assert {(each["path"], each["genre"], each["marked"]) for each in found} == {("a.md", "glossary", True)}
    assert [each["term"] for each in check({}, "--select", "stub")] == ["Reaching"]


@pytest.mark.parametrize("app", ["excalidraw-plugin: parsed", "kanban-plugin: basic"])
def test_a_drawing_or_a_board_is_passed_over(app, write, curate):
    write({"a.md": LIST, "b.md": f"---\n{app}\n---\n\n## Waiting\n\n## Drawing\n"})
    assert curate("entries", "--skipped").out == "b.md: it is not notes\n"


@pytest.mark.parametrize("title", ["# Glossary\n\n", "# Lines\n\n", ""])
def test_more_blanks_never_give_fewer_alarms(title, check):
    terms = [f"{term} {side}" for term in TERMS for side in ("aft", "fore")]
    for blank in range(1, len(terms) + 1):
        text = "".join(f"## {term}\n\n" + f"It lies at mark {at}.\n\n" * (at >= blank) for at, term in enumerate(terms))
        assert len(check(title + text, "--select", "stub/empty")) == blank


@pytest.mark.parametrize(
    ("name", "text", "terms"),
    [
        ("a.md", "**Jib**:\n- a sail\n  - in front\n**Mizzen**:\n- a sail\n  - behind\n", ["Jib", "Mizzen"]),
        ("a.md", "## [[Sails|Jib]]\n\nIn front.\n\n## [Main][ref]\n\nBehind it.\n", ["Jib", "Main"]),
        ("a.md", f"# Trim\n\n## Contents\n\n- [Upwind](#upwind)\n\n## Upwind\n\n{PROSE}\n", ["Upwind"]),
        ("a.md", "A sail is a wing.\n\n## The wind lifts the boat.\n", ["a"]),
        ("a.txt", "**Jib**;In front\n# Aft\nMain;Behind\nMizzen;Last\nGenoa;Large\nStorm jib;Small\n", ["**Jib**", "Main", "Mizzen", "Genoa", "Storm jib"]),
        ("a.txt", "Course\n" + "".join(f"  - {term}\n    - its use\n      - at sea\n" for term in TERMS), TERMS),
        ("a.md", "What is high water?\n?\nThe top.\nWhat is low water?\n?\nThe bottom.\n", ["What is high water?", "What is low water?"]),
        ("a.tsv", "# Coasts\n# Layout: term\tmeaning\n\nReef\tA ridge of rock\nShoal\tA shallow\n", ["Reef", "Shoal"]),
        ("a.txt", "Reef :: a ridge of rock\nShoal :: a shallow\n", ["Reef", "Shoal"]),
        ("a.csv", "1;Reef;A ridge of rock\n# 2;Spit;\n3;Shoal;A shallow\n#;;\n4;Bay;A wide inlet\n", ["Reef", "Shoal", "Bay"]),
    ],
)  # fmt: skip
def test_what_is_an_entry(name, text, terms, entries):
    assert [each["term"] for each in entries({name: text})] == terms


def test_a_formula_on_a_long_line_is_judged_or_counted(entries):
    sum_ = " + ".join(f"x{at}" for at in range(500))
    found = entries({"a.md": f"## Short\n\n{PROSE * 5}So 64 / 4 = 18. Done.\n\n## Long\n\ny = {sum_}\n"})
    assert [formula["status"] for each in found for formula in each["formulas"]] == ["wrong", "unchecked"]
