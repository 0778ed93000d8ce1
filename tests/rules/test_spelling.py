import pytest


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
