"""Two answers are joined only where they cannot disagree."""

import pytest

from curate.edit.combine import disagree
from curate.readers.formats import read


def entry(answer, term="Topic"):
    (found,) = read("note.md", f"## {term}\n\n{answer}\n".encode()).entries
    return found


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A user who signed in during the last 30 days.", "A user who signed in during the last 7 days."),
        ("Anyone seen within thirty days of today, by any route.", "We count a visit if it is under seven days old."),
        ("Someone who signed in during the last week.", "Someone who signed in during the last month."),
        ("It draws 5 mW.", "It draws 5 MW."),
        ("Its charge is 1.", "Its charge is -1."),
        ("It equals x + y.", "It equals x - y."),
        ("It equals the radius.", "It equals 2 * the radius."),
        ("It follows from $a = b c$ at once.", "We usually write $a = b / c$ in the workshop."),
        ("It was first built by Marconi.", "Tesla gets the credit for it in most books."),
        ("It is stable under heavy load.", "Under load it isn't stable at all, so take care."),
        ("Yes, whenever the pump has been primed.", "No."),
        ("It makes the pressure in the tank higher.", "Expect lower readings afterwards."),
        ("It gives a biased estimate.", "It gives an unbiased estimate."),
        ("It turns starch into sugar.", "It turns sugar into starch."),
        ("It carries blood to the heart.", "It carries blood from the heart."),
        ("It floats.", "It sinks."),
        ("The liver", "Both kidneys"),
        ("Oslo", "Bergen"),
        ("水", "火"),
        ("A low dam. It lasts 20 years.", "A low dam. Rebuild it after 50."),
    ],
)
def test_answers_that_may_contradict_each_other(first, second):
    assert disagree(entry(first), entry(second))
    assert disagree(entry(second), entry(first))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("One pass over the training set.", "One pass over the training set"),
        ("One pass over the training set.", "One full pass over the training set!"),
        ("One pass over the training set.", "A full sweep through all the training examples."),
        ("A low dam.", "A low dam. It is not watertight, and lasts 20 years."),
        ("It lifts water.", "Wind turns it."),
        ("A low dam.", "It slows a river."),
        ("It lifts water by 2 metres.", "Wind turns its sails."),
        ("A low dam.", ""),
    ],
)
def test_answers_that_only_add_to_each_other(first, second):
    assert not disagree(entry(first), entry(second))
    assert not disagree(entry(second), entry(first))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Users of the last 30 days", "Users of the last 7 days", True),
        ("When is it safe?", "When is it not safe?", True),
        ("Highest tide", "Lowest tide", True),
        ("Weir", "What is a weir?", False),
    ],
)
def test_questions_that_ask_for_different_answers(first, second, expected):
    assert disagree(entry("It lifts water.", first), entry("Wind turns it.", second)) == expected
