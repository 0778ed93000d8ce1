"""What `fix` may do unseen, and what it must leave to a person."""

from pathlib import Path

import pytest

from curate import load
from curate.edit import saved
from curate.edit.fix import Allowed, plan
from curate.edit.review.choices import Question
from curate.edit.workbench import Workbench
from curate.model.basis import Basis
from curate.model.finding import Fix, Problem
from curate.rules.spelling import typo

COPY = "## Overfitting\n\nThe model learns the noise of its training data.\n"
OTHER = "## Bias\n\nA systematic error of an estimator.\n"


@pytest.fixture
def fixed(write, curate):
    def run(files, *options):
        write(files)
        assert curate("fix", *options).code == 0
        return {name: Path(name).read_text("utf-8") for name in files}

    return run


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Front,Back\ndog,chien\naddress,adresse\nexample,exemple\n"),
        ("a.md", "## School\n\nIn Madrid the teacher is called a profesor by the class.\n"),
        ("a.md", "## Heart\n\nThe crista terminalis is a ridge in the right atrium.\n"),
        ("a.md", "## Axon\n\nThe protein collapsin makes it retract.\n"),
        ("a.md", "## Chip\n\nThe pin dout is read on each tick, and delt is the step.\n"),
        ("a.md", "## Headers\n\nThe referer header names the page that linked here.\n"),
        ("a.md", "## Habits\n\nWrite separate and never seperate in the essay.\n"),
        ("a.md", "## Letter\n\n> I did recieve your letter of the ninth.\n"),
        ("a.md", "## Pace\n\nBoth trains need the same amoung of time.\n"),
        ("a.md", "## Motors\n\nThe brushes wear out while they are commutating the current.\n"),
        ("a.md", "## Mussels\n\nUnio is the usual example in the book.\n"),
        ("a.md", "## Total\n\nEach step sets $sum_i = sum_{i-1} + a_i$ and $int_t^2 = r$.\n"),
        (
            "a.md",
            "## What prints?\n\n```\nif a:\n  b()\n  c()\n```\n\n## What prints?\n\n```\nif a:\n  b()\nc()\n```\n",
        ),
        (
            "a.md",
            "## Rest\n\nLeave it for an hour.\n\n## Fold\n\nFold it in three.\n\n## Rest\n\nLeave it for an hour.\n",
        ),
        ("a.md", "## Up\n\n$\\lceil \\frac{a}{b} \\rceil = \\lfloor \\frac{a + b - 1}{b} \\rfloor$\n"),
        ("a.md", "## Cycles\n\nIt splits as $(123) = (13)(12)$.\n"),
        ("a.md", "## Tosses\n\nThey are independently and identically distributed (IID) draws.\n"),
    ],
)
def test_what_may_be_meant_is_left_alone(name, text, fixed):
    assert fixed({name: text}, "--unsafe") == {name: text}


SLIP = "They went to seperate rooms after the meal."
FOLLOW_UP = "Q: What is the first drug to give?\nA: Aspirin\n\n"
PROMPT = "# ls /srv\nbackups and logs of the week\n\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"#flashcards\n\nFind the error: {SLIP}::separate\n"),
        ("a.md", f"Q: {SLIP}\nA: The fourth one.\n"),
        ("a.csv", f"Front,Back\nHow do pupils often write separate?,{SLIP}\n"),
        ("a.md", f"#flashcards\n\nThe fourth one.:::{SLIP}\n"),
        ("a.md", f"# Common mistakes\n\n## At dinner\n\n{SLIP}\n"),
        ("a.md", f"## At dinner\n\nFind what is wrong here:\n\n- {SLIP}\n"),
        ("a.md", f"## At dinner\n\nWrong: {SLIP}\n"),
        ("a.md", "## Dinner\n\nThey went to [the seperate rooms][] after the meal.\n"),
        ("a.md", "## Dinner\n\nThey went to [them](<The seperate rooms of the inn.md>) after it.\n"),
        ("a.rst", "Dinner\n======\n\nThey went to the :term:`seperate rooms` after the meal.\n"),
        ("a.md", "## Dinner\n\nThey went to the rooms in @fig-two-seperate-rooms after the meal.\n"),
        ("a.md", "## Weights\n\nIn both classifiers the weights are dot producted with the input.\n"),
        ("a.md", "## Jinja\n\nJinja writes {{c1::{{ name }}}} for a variable.\n"),
        ("a.md", f"Q: Chest pain?\nA: Infarction\n\n{FOLLOW_UP}Q: Facial droop?\nA: A stroke\n\n{FOLLOW_UP}"),
        ("a.csv", "Front,Back\nWeir,A low dam\nQuern,A hand mill\nWeir,A low dam\n"),
        ("a.md", "Q: What is the dose?\nA: TODO\n\n" * 2),
        ("a.txt", PROMPT * 2),
        ("a.txt", "Weir - a low dam\n" * 2 + "Quern - a hand mill\n"),
    ],
)
def test_a_fix_that_needs_a_guess_is_left_to_a_review(name, text, fixed):
    assert fixed({name: text}, "--unsafe") == {name: text}
    assert any(each.fix or each.family in ("duplicate", "stub") for each in load().findings)


@pytest.mark.parametrize(
    ("name", "text", "after"),
    [
        ("a.md", f"Q: What came next?\nA: {SLIP}\n", f"Q: What came next?\nA: {SLIP.replace('seper', 'separ')}\n"),
        ("a.md", "## Flood\n\nIt occured in the spring.\n", "## Flood\n\nIt occurred in the spring.\n"),
        ("a.md", FOLLOW_UP * 3, FOLLOW_UP),
        ("a.csv", "Front,Back\nWeir,A low dam\nWeir,A low dam\n", "Front,Back\nWeir,A low dam\n"),
    ],
)
def test_a_fix_that_needs_no_guess_is_made(name, text, after, fixed):
    assert fixed({name: text})[name].strip() == after.strip()


@pytest.mark.parametrize(
    ("term", "wrong", "right"),
    [
        ("Sigmoid", r"$\dfrac{1}{1-e^{-x}}$", r"$\dfrac{1}{1+e^{-x}}$"),
        ("Sigmoid derivative", r"$s\left(1 + s\right)$", r"$s\left(1 - s\right)$"),
        ("Accuracy", "(TP+TN)/(TP+FN+FP+FN)", "(TP+TN)/(TP+TN+FP+FN)"),
        ("Total", "$sum_{i=1}^n frac{x_i}{2}$", r"$\sum_{i=1}^n \frac{x_i}{2}$"),
    ],
)
def test_a_formula_is_mended_in_its_own_notation(term, wrong, right, fixed):
    assert fixed({"a.md": f"## {term}\n\n{wrong}\n"}, "--unsafe") == {"a.md": f"## {term}\n\n{right}\n"}


def test_a_correction_in_another_notation_is_not_offered(write):
    matrix = r"\begin{bmatrix}%s\end{bmatrix}".__mod__
    write({"a.md": "## Product\n\n$" + matrix(r"1&2\\3&4") + matrix(r"1\\1") + "=" + matrix(r"3\\8") + "$\n"})
    (finding,) = load().findings
    assert finding.fix is None or "bmatrix" in finding.fix.replacement


def test_a_fix_that_does_not_settle_is_not_made(write, monkeypatch):
    def restless(collection):
        for note in collection.notes:
            place = note.in_body(len(note.entry.body.text) - 4)
            yield Problem(place, Basis.TEXT, "again", fix=Fix(place.span, "and more", safe=True))

    monkeypatch.setattr(typo.check, "check", restless)
    write({"a.md": "## List\n\nOne, two and more\n"})
    assert plan(load(cache=False), Allowed()).writes == []


def test_clozes_are_fixed_in_a_few_readings(fixed, monkeypatch):
    rows = [f"Case {n} occured when it was {{{{c1::\\(\\frac{{a}}{{b^{{{n}}}}}\\)}}}} or so.\t\n" for n in range(2, 60)]
    readings, read = [], saved.read
    monkeypatch.setattr(saved, "read", lambda *given: readings.append(1) or read(*given))
    text = fixed({"a.txt": "#separator:tab\n" + "".join(rows) + "It occurred\tin May\n" * 120}, "--ignore", "duplicate")
    assert (text["a.txt"].count("} }\\)"), text["a.txt"].count("occured")) == (58, 0)
    assert len(readings) < 5


LINKED = {
    "a.md": "## 2. How we recieve the data\n\nIn a buffer; see [above](#2-how-we-recieve-the-data).\n",
    "b.md": "## Index\n\nSee [[a#2. How we recieve the data|this]] and [that](./a.md#2-how-we-recieve-the-data).\n",
}


def test_links_follow_a_heading_that_is_fixed(fixed):
    assert fixed(LINKED) == {name: text.replace("recieve", "receive") for name, text in LINKED.items()}


def test_a_heading_stays_if_a_link_cannot_follow(fixed):
    assert fixed(LINKED, "a.md") == LINKED
    assert fixed(LINKED | {"curate.toml": 'exclude = ["b.md"]'})["a.md"] == LINKED["a.md"]


def question(write, files):
    write(files)
    collection = load(cache=False)
    finding = next(each for each in collection.findings if each.family in ("duplicate", "conflict"))
    return Question(Workbench(collection), finding)


@pytest.mark.parametrize(
    ("others", "reason"),
    [
        (
            {"curate.toml": 'exclude = ["log/"]', "log/day.md": "- Read [[b#Overfitting]].\n"},
            "log/day.md:1 would break",
        ),
        ({"b.md": f"{OTHER[:-1]}[^1]\n\n{COPY}\n[^1]: Over many samples.\n"}, "footnote"),
    ],
)
def test_an_entry_stays_if_other_text_needs_it(others, reason, write):
    asked = question(
        write, {"a.md": f"{COPY}\n## Noise\n\nWhat no model can explain.\n", "b.md": f"{COPY}\n{OTHER}"} | others
    )
    assert reason in asked.withheld["keep only 1"]


def test_org_links_follow_a_merge(write):
    copy, other = (text.replace("## ", "* ").replace("\n\n", "\n") for text in (COPY, OTHER))
    links = "* Index\nSee [[*Overfitting]] and [[file:b.org::*Overfitting]].\n"
    drift = other.replace("Bias", "Drift").replace("systematic", "slow")
    asked = question(write, {"a.org": copy + other, "b.org": copy + links + drift})
    for each in asked.bench.writes([asked.choices["1"].plan])[0]:
        each.make()
    assert (
        Path("b.org")
        .read_text()
        .startswith("* Index\nSee [[file:a.org::*Overfitting]] and [[file:a.org::*Overfitting]].\n")
    )


def test_answers_that_disagree_are_not_merged(write):
    user = "## Active user\n\nOne who logged in during the last {} days.\n\n".format
    asked = question(write, {"a.md": user(30) + OTHER, "b.md": user(7) + COPY})
    assert "m" not in asked.choices
