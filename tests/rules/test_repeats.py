"""What is repeated by mistake, what on purpose, and how many findings a copy is worth."""

import pytest

TREES = ["oak", "elm", "birch", "maple", "larch", "alder"]
TEXT = "The {0} grows in {1} soil, flowers in spring before its leaves are out, and gives a timber that joiners value."


def deck(trees):
    return "".join(f"Q: Where does the {tree} grow best?\nA: In the {tree} woods of the north.\n\n" for tree in trees)


def sections(trees):
    return "".join(f"### {tree}\n\n- {TEXT.format(tree, tree[::-1])}\n\n" for tree in trees)


@pytest.fixture
def repeats(check):
    return lambda files: [(each["rule"], each["severity"]) for each in check(files, "--select", "duplicate")]


def test_a_copied_deck_is_one_finding(repeats):
    assert repeats({"a.md": deck(TREES), "b.md": deck([*TREES, "yew"])}) == [("duplicate/file", "warning")]


def test_a_copied_folder_is_one_finding(repeats):
    files = {f"{top}/{at}.md": deck(TREES[at : at + 2]) for top in ("notes", "saved") for at in (0, 2, 4)}
    assert repeats(files) == [("duplicate/file", "warning")]


def test_a_pasted_run_of_sections_is_one_warning(repeats):
    text = f"# Woods\n\n## Lowland\n\n{sections(TREES[:3])}## Upland\n\n{sections(TREES[:3])}"
    assert repeats(text) == [("duplicate/exact", "warning")]


@pytest.mark.parametrize(("count", "found"), [(1, [("duplicate/exact", "warning")]), (4, [])])
def test_listing_a_card_under_two_topics_may_be_a_habit(count, found, repeats):
    assert repeats(f"## Timber\n\n{deck(TREES[:count])}## Habitats\n\n{deck(TREES[:count])}") == found


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("Q: Notes of B major?\nA: five sharps", "Q: Notes of B♭ major?\nA: two flats", False),
        ("**~ operator**: flips each bit", "**& operator**: joins each bit", False),
        ("Q: pain\nA: bread", "Q: pain\nA: douleur", False),
        ("# Letters\nQ: DNS\nA: Domain Name System", "# Web\nQ: What is DNS?\nA: It finds a domain's address.", False),
        (
            "# Lens\n## Focus\nA lens has its focus behind it.",
            "# Mirror\n## Focus\nA mirror has its focus before it.",
            False,
        ),
        ("Q: Who are the heirs?\nA: Ann and Tom", "## Heir\nOne who inherits an estate.", False),
        ("Q: What does DNS stand for?\nA: Domain Name System", "Q: What is DNS?\nA: It looks up a domain name.", False),
        ("# Tide (sea)\nThe water rises and falls.", "# Tide\nOpinion rises and falls.", False),
        (
            "# Rust\nIron oxide that forms in damp air.",
            "# Iron\n## Rust\nIron oxide that forms in air.\n## Ore\nRock.",
            False,
        ),
        (
            "Q: What does the code below print?\nA: It prints one, two.",
            "Q: What does the code below print?\nA: It prints two, one, none.",
            False,
        ),
        (
            "# Tin alloy\n## Melting\nA tin alloy melts at a low heat.",
            "# Iron alloy\n## Melting\nAn iron alloy melts at a high heat.",
            False,
        ),
        ("## Anaemia\nToo few red cells.", "## Anemia\nA lack of iron in the blood.", True),
        ("Q: What is a tort?\nA: A civil wrong.", "Q: What is a tort? How is it proved?\nA: A wrong, by harm.", True),
        ("# A\nQ: Why does ice float?\nA: Low density.", "# B\nQ: Why does ice float?\nA: Its lattice is open.", True),
    ],
)
def test_the_same_thing_must_be_asked(first, second, is_same, repeats):
    assert bool(repeats({"a.md": first + "\n", "b.md": second + "\n"})) == is_same


def test_an_item_may_preview_a_section(repeats):
    items = "- **Stall**: the wing loses its lift\n- **Spin**: one wing stalls first\n"
    assert repeats(f"{items}\n## Stall\n\nThe wing loses its lift at a steep angle.\n") == []


def test_cards_that_differ_in_a_further_field_are_no_exact_copies(repeats):
    rows = (f"Sketch a valve,a disc on a stem,{how} when the spring is pressed down\n" for how in ("opens", "shuts"))
    assert [severity for _, severity in repeats({"a.csv": "front,back,working\n" + "".join(rows)})] == ["warning"]


def test_a_records_topic_scopes_its_front(repeats):
    rows = "front,back,topic\nHow to quit,press escape and q,Vi\nHow to quit,hold control with x,Nano\n"
    assert repeats({"a.csv": rows}) == []


def test_an_everyday_heading_belongs_to_its_file(repeats):
    assert repeats({"Sowing.md": "# Options\nBy hand or by drill.\n", "Mowing.md": "# Options\nA scythe.\n"}) == []
