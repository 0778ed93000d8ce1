"""Pairs of entries on one concept, and whether both can be right."""

import random

import pytest

from curate.model.basis import Basis
from curate.text import lexicon
from curate.text.statements.sentences import asserted
from curate.text.statements.statement import contradiction, statements

CLASHING = [
    ("MP3", "The compression is lossy.", "The compression is lossless."),
    ("charge of an electron", "1.6 x 10^-19 coulombs.", "About 1.6e-16."),
    ("combination", "The order does not matter.", "The order matters."),
    ("speed of light", "About 300,000 km/s in a vacuum.", "Roughly 3 x 10^6 m/s. Nothing is faster."),
    ("correlation coefficient", "Always lies in [-1, 1].", "It lies between 0 and 1."),
    ("boiling point of water", "100 °C at sea level.", "At sea level it is 90 degrees Celsius. Lower on mountains."),
    ("glucagon", "Raises blood sugar.", "It brings down blood sugar."),
    ("fuse", "It is wired in series with the load.", "It is wired in parallel with the load, to limit the current."),
    ("novel", "It was written by Ana Petrova.", "It was written by Ivo Marin."),
]

COMPATIBLE = [
    # Figures that agree, or are of different things.
    ("speed of light", "About 300,000 km/s.", "3 x 10^8 m/s in a vacuum."),
    ("marathon", "42.195 km.", "A race of about 26 miles."),
    ("World War II", "Began in 1939.", "Ended in 1945 with Japan's surrender."),
    ("water", "Freezes at 0 °C.", "Boils at 100 °C."),
    ("human skeleton", "An adult has 206 bones.", "Babies are born with about 270 bones, which later fuse."),
    ("US Senate", "100 senators in all.", "Each state elects two senators."),
    ("empirical rule", "68% lie within one standard deviation.", "95% of values are within 2 standard deviations."),
    ("Supreme Court", "Nine justices.", "Four justices must agree to hear a case."),
    ("Pearson correlation", "Ranges from -1 to 1.", "Values between 0.7 and 1 are strong."),
    # Denials that are not met.
    (
        "saddle point",
        "It is neither a local minimum nor a local maximum.",
        "A minimum along one direction and a maximum along another.",
    ),
    (
        "p-value",
        "It is not the probability that the null hypothesis is true.",
        "Probability of data at least this extreme, assuming the null hypothesis is true.",
    ),
    ("virus", "Cannot reproduce without a host.", "Needs a host cell in order to reproduce."),
    ("ridge regression", "It does not set coefficients exactly to zero.", "Shrinks the coefficients towards zero."),
    ("LSTM", "Does not suffer from vanishing gradients.", "Designed to solve the vanishing gradient problem."),
    ("set", "Holds no duplicates.", "Handy for removing duplicates from a list."),
    ("momentum", "Conserved in collisions.", "Not conserved if an external force acts."),
    ("recursion", "Without a base case it never ends.", "The base case ends the recursion."),
    ("glass", "Does not conduct electricity.", "Used to insulate wires that conduct electricity."),
    ("k-means", "It does not need labels.", "Assigns a cluster label to every point."),
    ("basin", "It need not be the deepest point.", "If none is lower,\nthen it is the deepest point."),
    # Changes that agree, or are in different things.
    ("bond price", "Rises when rates fall.", "Falls when rates rise."),
    ("insulin", "Lowers blood glucose.", "Released when blood glucose rises."),
    ("bagging", "Reduces variance.", "Works best on high-variance models."),
    ("sound", "Faster in water than in air.", "Slower in air than in water."),
    ("tariff", "Raises the price of imports.", "Reduces imports."),
    ("interest rate", "Higher rates reduce inflation.", "Central banks raise rates when inflation is high."),
    ("enzyme", "Joins small molecules.", "Some split large molecules."),
    # Opposites that are said of different things.
    ("exothermic reaction", "Gives off heat.", "The surroundings absorb the heat."),
    ("artery", "Carries blood away from the heart.", "Takes blood towards the organs."),
    ("maximum likelihood", "Maximizes the likelihood of the data.", "Minimizes the negative log likelihood."),
    ("binary search", "Go left if the target is smaller.", "Go right when the target is larger."),
    ("heart", "The right side pumps blood to the lungs.", "The left side pumps blood to the body."),
    ("hinge loss", "Zero for points outside the margin.", "Linear for points inside the margin."),
    # Category words that do not class the concept.
    ("whale", "A mammal.", "Eats fish and krill."),
    ("gradient", "A vector of partial derivatives.", "Defined for a scalar function."),
    ("Poisson distribution", "Discrete distribution.", "Counts events in continuous time."),
    ("ADC", "Takes an analog signal.", "Outputs a digital signal."),
    ("frog", "An amphibian.", "Eats insects and is eaten by birds."),
    # Other deeds, and the same relation in other words.
    ("bile", "Made in the liver.", "Stored in the gall bladder."),
    ("Ulysses", "Novel by James Joyce.", "Based on the poem by Homer."),
    ("Eiffel Tower", "Located in Paris.", "Iron tower in France."),
    ("Battle of Waterloo", "Wellington defeated Napoleon.", "Napoleon was defeated by Wellington."),
    ("translation", "mRNA is turned into protein.", "Builds protein from mRNA."),
    # Other cases, costs and parties.
    ("statin", "Lowers cholesterol.", "Stopping it raises cholesterol."),
    ("deck of cards", "54 cards.", "52 cards without the jokers."),
    ("linear search", "It does not need sorted input.", "Fine for sorted input too."),
    ("room temperature", "20 °C", "Butter softens at 25 °C."),
    ("heapsort", "Takes O(n log n) time.", "Needs O(1) space."),
    (
        "buyer and broker",
        "The buyer sends cash, the broker sends shares.",
        "The broker receives cash, the buyer shares.",
    ),
    ("kidney", "Takes blood from the aorta.", "Passes urine to the bladder."),
    ("anaemia", "Lack of iron.", "Treated with spinach, which is rich in iron."),
    ("mould", "Cannot grow outside damp rooms.", "Grows inside damp rooms."),
    ("square", "Symmetry does not imply rigidity.", "Rigidity implies symmetry."),
    ("logarithm", "It does not exist for every number.", "Exists for every number above zero."),
    ("beacon", "An omnidirectional lamp.", "An omni-directional lamp."),
    ("cramming", "It fails to last.", "It lasts poorly."),
    ("tower", "It has 8 floors.", "It has five stone floors and three wooden floors."),
    ("ledger", "It has unpaid bills.", "It has paid bills and unpaid bills."),
    ("survey", "Its states are unobserved.", "It has observed states and unobserved ones."),
    # Beliefs that are quoted, not held.
    ("whale", "A mammal.", "A common myth is that it is a fish."),
    ("whale", "A mammal.", "A fish? No, it breathes air."),
]


def compare(term: str, ours: str, theirs: str):
    return contradiction(*(statements(each, asserted(each), term) for each in (ours, theirs)))


@pytest.mark.parametrize(("term", "ours", "theirs"), CLASHING)
def test_a_clash_is_found_from_either_side(term: str, ours: str, theirs: str) -> None:
    found = [compare(term, ours, theirs), compare(term, theirs, ours)]
    assert all(found)


@pytest.mark.parametrize(("term", "ours", "theirs"), COMPATIBLE)
def test_compatible_entries_are_left_alone(term: str, ours: str, theirs: str) -> None:
    assert compare(term, ours, theirs) is None
    assert compare(term, theirs, ours) is None


def test_no_entry_clashes_with_itself() -> None:
    for term, ours, theirs in [*CLASHING, *COMPATIBLE]:
        assert compare(term, ours, ours) is None
        assert compare(term, theirs, theirs) is None


def test_a_clash_points_at_the_phrases() -> None:
    ours, theirs = "A hormone. It lowers blood sugar.", "Raises blood sugar. A protein."
    found = compare("insulin", ours, theirs)
    assert found
    assert (ours[slice(*found.ours)], theirs[slice(*found.theirs)]) == ("It lowers blood sugar", "Raises blood sugar")


@pytest.mark.parametrize("text", ["", "...", "not", "is " * 3000, "9" * 500 + " bits", "by , to from than 1"])
def test_odd_text_clashes_with_nothing(text: str) -> None:
    assert compare("byte", text, "Eight bits. It is not a word.") is None


def test_no_word_is_on_both_sides_of_a_scale() -> None:
    for scales in lexicon.table("scales").values():
        for scale in scales:
            phrases = [phrase.strip() for phrase in scale.replace("|", ",").split(",")]
            assert len(phrases) == len(set(phrases)), scale


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("A ticket left open for the last 14 days.", "A ticket left open for the last 21 days."),
        ("A ticket that Marta must approve.", "A ticket that Devika must approve."),
        ("A ticket that is shown to internal staff.", "A ticket that is shown to external staff."),
        ("A ticket that may be reopened by its owner.", "A ticket that may not be reopened by its owner."),
    ],
)
def test_sentences_that_differ_in_one_value_contradict(ours, theirs):
    assert compare("stale ticket", ours, theirs).basis is Basis.ONE_WORD


def test_any_words_clash_both_ways_or_neither_and_never_with_themselves():
    chance = random.Random(0)
    words = " ".join(text for _, *texts in CLASHING + COMPATIBLE for text in texts).split()
    for _ in range(500):
        ours = chance.choices(words, k=chance.randint(1, 14))
        theirs = [chance.choice(words) if chance.random() < 0.2 else word for word in ours]
        first, second = " ".join(ours), " ".join(theirs)
        assert compare("thing", first, first) is None, first
        assert bool(compare("thing", first, second)) == bool(compare("thing", second, first)), (first, second)
