import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curate.analysis.spelling import near, recorded, slips
from curate.model.errors import CurateError


def typos(findings):
    return [
        (each["message"].split("”")[0][1:], each["expected"]) for each in findings if each["rule"] == "spelling/typo"
    ]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("## Storage\nWe recieve the data daily.", [("recieve", "receive")]),
        ("## Hyperparamter\nA setting that is chosen before training.", [("Hyperparamter", "Hyperparameter")]),
        ("## Cells\nA ribosome reads. Each ribosome is small. The ribsome binds.", [("ribsome", "ribosome")]),
        ("## Sets\nThe size of a set is the size ofthe list.", [("ofthe", "of the")]),
        ("## Rivers\nThe water runs down to the harbuor in the spring.", [("harbuor", "harbour")]),
        ("## Novels\nThe longest of them is by Dostoevksy.", [("Dostoevksy", "Dostoevsky")]),
        ("## Pairs\nThe two stars go round eachother in a day.", [("eachother", "each other")]),
        ("## Shops\nIt is the usual ratio of wholesale/consmuer prices.", [("consmuer", "consumer")]),
    ],
)
def test_typos(note, expected, check):
    assert typos(check(note)) == expected


@pytest.mark.parametrize(
    "body",
    [
        "Update with $w_k = teh + recieve$ or `recieve()` at https://example.org/recieve",
        "We normalise the colour, and normalize the color, when modelling neighbours.",
        "The minibatched, unshuffled embeddings are quantizable.",
        "It is due to Grahm and Hintin, as my_recieve_fn and src/recieve show.",
        "Die Funktion ist nicht linear, und der Gradiente wird mit einer Matrize berechnet.",
        "La fonction est une somme, et le gradiant dans cette direction est nul.",
        "The <b>E</b>rror of a pre-empted task is no **E**rror at all.",
        "The stria terminalis and the musculus gracilis are in the atlas.",
        "The top precesses, and the map parameterizes its epimorphisms.",
        "The stepsize is a reparametrization of the autocorrelated, overfitted model.",
        "The cgroup of a task sets its vruntime.",
        "Call `mappend` on the two, as mappend is associative.",
        'The sign says "recieve" in red, and is in the folder assets/images/recieve as well.',
        "The chalaza is at the base of the ovule.",
        "勾配降下法は損失を最小化する方法です。",
    ],
)
def test_what_is_not_a_typo(body, check):
    assert typos(check(f"## Gradient function\n{body}\n")) == []


def test_a_typo_has_its_exact_span(check):
    (finding,) = check("## Storage\r\n😀 We recieve the data daily.\r\n")
    assert (finding["severity"], finding["line"], finding["column"], finding["end_column"]) == ("warning", 2, 6, 13)


@pytest.mark.parametrize("config", ['words = ["Recieve"]', 'word-lists = ["words.list"]'])
def test_users_add_words(config, check):
    assert (
        check({"curate.toml": config, "words.list": "# ours\nrecieve\n", "a.md": "## Storage\nWe recieve it daily."})
        == []
    )


def test_a_deck_of_translations_is_not_misspelt_english(check):
    rows = "adjective,adjetivo\ncrocodile,cocodrilo\nskeleton,esqueleto\nvolcano,vulcano\nthermometer,termometro\n"
    assert typos(check({"a.csv": f"Front,Back\n{rows}"})) == []


@pytest.mark.parametrize("subject", ["crystal", "coastal"])
def test_the_notes_own_use_picks_the_correction(subject, check):
    note = "## Survey\n" + f"This is a {subject} form. " * 30 + "The last is a crastal form too."
    assert typos(check(note)) == [("crastal", subject)]


def test_usual_slips_cost_less():
    costs = [slips.cost(written, "pattern") for written in ("patern", "pattren", "pattirn", "pattbrn", "ptatrn")]
    assert costs[:4] == sorted(set(costs[:4]))
    assert costs[4] > costs[2]


@settings(derandomize=True, max_examples=30)
@given(st.text("abcde", min_size=3, max_size=8))
def test_a_neighbour_costs_less_than_a_stranger(word):
    assert max(slips.cost(word, other) for other in near.neighbours(word)) < slips.cost(word, "z" * 12)


def test_typos_need_not_be_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sys.executable", "nowhere/python")
    assert recorded.recorded(["recieve", "receive"]) == {"recieve": ["receive"]}


@pytest.mark.parametrize("status", [1, 2, -9])
def test_a_failure_of_typos_is_an_error(status, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, status, "", "oh"))
    with pytest.raises(CurateError, match=f"status {status}: oh"):
        recorded.recorded(["recieve"])


def test_a_missing_typos_is_an_error(monkeypatch):
    monkeypatch.setattr("sys.executable", "nowhere/python")
    monkeypatch.setattr("importlib.metadata.files", lambda _: [])
    with pytest.raises(CurateError, match="missing"):
        recorded.recorded(["recieve"])


def doubled(findings):
    return [each["expected"] for each in findings if each["rule"] == "spelling/doubled-word"]


@pytest.mark.parametrize(
    ("body", "word"),
    [
        ("It is pulled by by the moon twice a day.", "by"),
        ("The the moon pulls it twice a day.", "The"),
        ("It is the rise and fall of the\nthe sea in a day.", "the"),
    ],
)
def test_doubled_words(body, word, check):
    assert doubled(check(f"## Tide\n\n{body}\n")) == [word]


@pytest.mark.parametrize(
    "body",
    [
        "We know that that wave had had a very very long run.",
        "Tide is the name for the rise of the sea.",
        "What it is is a long wave, and we log in in the morning to see it.",
        "It is high at Bora Bora, where Gorilla gorilla is not found.",
        "| Day | Level |\n| --- | --- |\n| it is low | low it is |",
        "<table><tr><td>it is in the water</td><td>water is in it</td></tr></table>",
        "Das ist die Welle, die die Küste mit der Zeit formt.",
        "It is `the the` in the code, and $a a$ in the formula.",
        "The parrot says the the the the to all of them.",
    ],
)
def test_what_is_not_a_doubled_word(body, check):
    assert doubled(check(f"## Tide\n\n{body}\n")) == []


def test_a_doubled_word_is_left_to_review(write, curate, tmp_path):
    note = "## Tide\n\nIt it the rise of the the sea.\n"
    write({"a.md": note})
    curate("fix", "--unsafe")
    assert (tmp_path / "a.md").read_text() == note


@pytest.mark.parametrize("slip", ["denining", "anyother"])
def test_a_slip_that_may_be_for_other_words_is_no_safe_fix(slip, write, curate):
    write({"a.md": f"## Harbour\n\nThe master of the port is {slip} ships that come to it in a storm.\n"})
    assert curate("fix", "--diff").code == 0
