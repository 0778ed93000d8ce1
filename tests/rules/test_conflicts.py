"""Conflicts in a team's own terms, with no pack."""

import pytest

from curate.text import acronyms


def rules(check, first, second, *options):
    return [(each["rule"], each["severity"]) for each in check({"a.md": first, "b.md": second}, *options)]


@pytest.mark.parametrize(
    ("question", "first", "second"),
    [
        ("What is the capital of Brazil?", "Brasilia", "Rio de Janeiro"),
        ("Who wrote the duty roster?", "Marta Quill", "Devika Rao"),
        ("How many lanes has the north bridge?", "Four lanes.", "6 lanes"),
    ],
)
def test_one_question_with_two_answers_is_an_error_and_no_duplicate(question, first, second, check):
    cards = (f"Q: {question}\nA: {answer}\n" for answer in (first, second))
    assert rules(check, *cards) == [("conflict/statement", "error")]


@pytest.mark.parametrize(
    ("question", "first", "second"),
    [
        ("Name a river of Spain.", "Ebro", "Tagus"),
        ("Who wrote the duty roster?", "Marta Quill", "Quill"),
        ("What is the largest economy?", "USA", "United States of America"),
        ("How long is the north bridge?", "1.2 km", "1,200 m"),
    ],
)
def test_two_answers_may_both_be_right(question, first, second, check):
    assert rules(check, *(f"Q: {question}\nA: {answer}\n" for answer in (first, second)), "--select", "conflict") == []


def test_a_question_on_a_term_is_its_rival(check):
    found = rules(
        check, "## Flux\n\nLowers the melting point.\n", "## What does a flux do?\n\nRaises the melting point.\n"
    )
    assert found == [("conflict/statement", "error")]


def test_the_words_of_a_name_may_come_in_any_order(check):
    assert rules(check, "## Span of the north bridge\n\n40 m\n", "## North bridge span\n\n55 m\n")


def test_maths_is_part_of_a_sentence(check):
    slope = "## Monotone map\n\nWhere $g'(t) {} 0$ the curve is {}.\n".format
    assert rules(check, slope(">", "rising"), slope("<", "falling"), "--select", "conflict") == []
    assert rules(check, slope(">", "rising"), slope(">", "falling"), "--select", "conflict")


def test_a_question_may_mean_something_else_on_another_page(check):
    page = "# {}\n\nQ: Where does a waiting job usually sit?\nA: A waiting job sits in the {}.\n".format
    assert rules(check, page("Undo", "stack"), page("Printing", "queue"), "--select", "conflict") == []
    assert rules(check, page("Undo", "stack"), page("Undo", "queue"), "--select", "conflict")


@pytest.mark.parametrize(
    "other",
    [
        "## QRT\n\nQRT stands for quality review team, which checks each outage.\n",
        "## What is QRT?\n\nShort for quality review team. It checks each outage.\n",
        "## Quality review team (QRT)\n\nChecks each outage.\n",
        "Q: QRT\nA: Quality review team\n",
    ],
)
def test_two_expansions_however_they_are_introduced(other, check):
    first = "## QRT\n\nQuick response team, which checks each outage.\n"
    assert rules(check, first, other, "--select", "conflict") == [("conflict/acronym", "warning")]
    assert rules(check, first, other.replace("uality review team", "uick response teams"), "--select", "conflict") == []


@pytest.mark.parametrize("trusted", ["a.md", "b.md"])
def test_a_trusted_note_settles_which_side_is_wrong(trusted, check):
    card = "Q: Who wrote the duty roster?\nA: {}\n".format
    files = {"curate.toml": f'trusted = ["{trusted}"]', "a.md": card("Marta Quill"), "b.md": card("Devika Rao")}
    (finding,) = check(files, "--select", "conflict")
    assert finding["path"] != trusted
    assert finding["evidence"][-1] == "the other entry is trusted"
    assert check(files, trusted, "--select", "conflict") == []


def test_a_label_on_many_pages_is_a_field(check):
    pages = {
        f"{n}.md": f"# Visit {n}\n\n**Crew size**: We were {n + 2} people in all.\n\n**Tide**: It was low.\n"
        for n in range(5)
    }
    assert check(pages, "--select", "conflict") == []


def test_a_bare_particular_belongs_to_its_page(check):
    page = "# {}\n\n**Gate**: Pier {}\n\n**Crew**: They meet there before each trip.\n".format
    assert rules(check, page("Ferry", 4), page("Barge", 7), "--select", "conflict") == []


def test_a_bare_measure_is_a_definition(check):
    assert rules(check, "## Sprint\n\n14 days\n", "## Sprint\n\n10 days\n") == [("conflict/statement", "error")]


def test_names_a_letter_apart_may_be_two_things(check):
    card = "Q: What is {} drift?\nA: It moves the sand {}.\n".format
    assert rules(check, card("longshare", "north"), card("longshore", "south"), "--select", "conflict") == []


def test_two_terms_that_are_each_spelled_out_are_two_things(check):
    term = "## Harbour {} Plan (HXP)\n\nHow the berths and cranes are run.\n".format
    assert rules(check, term("Xenial"), term("Xray"), "--select", "conflict") == []


def test_parallel_pages_differ_in_their_own_subjects(check):
    page = "# {0} method\n\n## Homework project\n\nWrite a short program for {0} today.\n".format
    assert rules(check, page("Euler"), page("Heun"), "--select", "conflict") == []


def test_a_clipped_word_is_the_same_expansion(check):
    card = "Q: QRG\nA: Quick release {}\n".format
    assert rules(check, card("gyro"), card("gyroscope"), "--select", "conflict") == []


@pytest.mark.parametrize(("word", "is_same"), [("automaton", True), ("automobile", False), ("automnata", True)])
def test_an_ending_is_no_other_word(word, is_same):
    assert acronyms.same("finite automata", f"finite {word}") == is_same
