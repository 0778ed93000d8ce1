import pytest

from curate.readers.formats import read

CARDS = [
    ("osmosis", ["movement of water across a membrane, towards the stronger solution"]),
    ("enzyme", ["An enzyme is a protein that speeds up a reaction.", "- it is not used up", "- heat destroys it"]),
    ("ribosome", ["tbd"]),
    ("Why do cells divide?", ["to grow, and to replace", "the cells that are lost"]),
    ("mitosis vs meiosis", ["mitosis makes two copies; meiosis makes four cells with half the chromosomes"]),
    ("the cell wall", ["…"]),
]


def terms(text):
    document = read("deck.txt", text.encode())
    return document.format, [entry.term.text for entry in document.entries if entry.kind != "container"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_cards_with_and_without_blank_lines(gap):
    text = gap.join(["Biology Cards", *("\n".join([term, *lines]) for term, lines in CARDS)])
    assert terms(text) == ("text", [term for term, _ in CARDS])


def test_an_answer_may_hold_a_blank_line():
    text = "Atom\nThe smallest unit of an element.\n\nIt has a nucleus, and electrons.\n\nIon\nA charged atom.\n"
    assert terms(text)[1] == ["Atom", "Ion"]


@pytest.mark.parametrize("lone, kind", [("active transport", "heading"), ("What is a lysosome?", "card")])
@pytest.mark.parametrize("place", range(1, len(CARDS) + 1))
def test_a_line_alone_between_cards_is_no_part_of_the_one_above(lone, kind, place):
    cards = [*CARDS[:place], (lone, []), *CARDS[place:]]
    text = "\n\n".join("\n".join([term, *lines]) for term, lines in cards)
    entries = read("deck.txt", text.encode()).entries
    assert [(entry.term.text, entry.body.text.splitlines()) for entry in entries] == cards
    assert entries[place].kind == kind


def test_a_line_alone_ends_an_answer_where_answers_hold_blank_lines():
    text = "Atom\nA unit of an element.\n\nIt has a nucleus.\n\nIon\nA charged atom.\n\nsodium chloride\n\nMole\nA count.\n"
    assert terms(text)[1] == ["Atom", "Ion", "Mole"]


def test_headings_that_lost_their_markup():
    text = "Rivers\n\nDelta\n\nLand built at the mouth.\n\n• often fertile\n\nMeander\n\nA wide, slow bend.\n"
    assert terms(text)[1] == ["Rivers", "Delta", "Meander"]


def test_markdown_and_tabs_saved_as_txt():
    assert terms("# Delta\nriver land\n# Meander\na bend\n") == ("markdown", ["Delta", "Meander"])
    assert terms('term\tdefinition\nDelta\t"river ""land"",\nlow"\nMeander\ta bend\n') == ("tsv", ["Delta", "Meander"])
