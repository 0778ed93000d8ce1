"""For any text: no crash, spans that hold what they claim, and no word silently dropped."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.model.errors import ReadError
from curate.readers.formats import read

WORD = re.compile(r"zq\d+")
COMMON = ["\n", "\n", "\n\n", "\r\n", " ", "  ", "\t", "$", "$$", "`", "?", ":", "- ", "é", "😀", *["WORD"] * 8]
SYNTAX = {
    "a.md": [
        "# ",
        "## ",
        "**",
        "Q: ",
        "A: ",
        "::",
        "\n?\n",
        " #card",
        "---",
        "```",
        "|",
        "> ",
        "&amp;",
        "<sup>",
        "[[",
        "]]",
    ],
    "a.txt": ["; ", "• ", "...", "1. "],
    "a.csv": [",", ",", '"', '""', ";"],
    "a.tsv": ["\t", '"', "<br>", "{{c1::", "}}"],
    "a.rst": ["\n===\n", "\n---\n", ".. math::", ".. note:: ", "::", ":ref:", "`_", "\n   "],
    "a.org": ["* ", "** ", " :: ", "#+begin_src", "#+end_src", "[[", "]]", "][", "=", ": "],
}


def texts(pieces):
    def numbered(chosen):
        return "".join(f" zq{at} " if piece == "WORD" else piece for at, piece in enumerate(chosen))

    return st.lists(st.sampled_from(COMMON + pieces), max_size=30).map(numbered)


def checked(name, text):
    """The words that the entries hold, each of which must stand in the file where its span says."""
    document = read(name, text.encode())
    found = set()
    for entry in document.entries:
        for passage in (entry.term, entry.body):
            start, end = passage.span()
            assert 0 <= start <= end <= len(text) + 8
            assert document.locate(passage.span()).line <= text.count("\n") + 1
            for word in WORD.finditer(passage.text):
                assert text[slice(*passage.span(*word.span()))] == word[0]
                found.add(word[0])
    return found


@pytest.mark.parametrize("name", SYNTAX)
@given(data=st.data())
def test_spans_hold_their_text(name, data):
    try:
        checked(name, data.draw(texts(SYNTAX[name])))
    except ReadError as error:
        assert str(error)


lines = texts([]).map(lambda text: " ".join(text.split()).lstrip("- ").replace("$$", "").replace("`", ""))
WRITERS = {
    "a.md": lambda term, body: f"## T {term}\n\n{body}\n\n",
    "a.tsv": lambda term, body: f"T {term}\tB {body}\n",
    "a.csv": lambda term, body: f'"T {term}","B {body}"\n',
    "a.rst": lambda term, body: f"T {term}\n{'=' * 200}\n\n{body}\n\n",
    "a.org": lambda term, body: f"* T {term}\n{body}\n",
    "a.yaml": lambda term, body: f"- term: {json.dumps('T ' + term, ensure_ascii=False)}\n  def: >\n    B {body}\n",
    "a.txt": lambda term, body: f"T {term}\nB {body}\n\n",
}


@pytest.mark.parametrize("name", [*WRITERS, "a.json", "a.ipynb"])
@given(cards=st.lists(st.tuples(lines, lines), min_size=1, max_size=4))
def test_no_word_is_dropped(name, cards):
    if name == "a.json":
        text = json.dumps([{"term": term, "definition": body} for term, body in cards])
    elif name == "a.ipynb":
        text = json.dumps({"cells": [{"cell_type": "markdown", "source": WRITERS["a.md"](*card)} for card in cards]})
    else:
        text = "".join(WRITERS[name](*card) for card in cards)
    assert checked(name, text) == set(WORD.findall(text))
