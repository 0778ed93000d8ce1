import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curate import load
from curate.edit.fix import Allowed, plan
from curate.model.errors import CurateError

TYPO = "## Storage\n\nWe recieve the café's data daily.\n"
CARD = "## Stride\n\nHow far a filter moves at each step.\n"
NOTEBOOK = {"cells": [{"cell_type": "markdown", "source": ["## Half\n", "It is $frac{1}{2}$ of one."]}], "nbformat": 4}


@pytest.fixture
def fixed(write, curate):
    def run(name, content, *options):
        write({name: content})
        assert curate("fix", *options).code == 0
        data = Path(name).read_bytes()
        return data if isinstance(content, bytes) else data.decode()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_only_the_bytes_of_the_fix_change(encoding, ending, fixed):
    text = TYPO.replace("\n", ending)
    assert fixed("a.md", text.encode(encoding)) == text.replace("recieve", "receive").encode(encoding)


@pytest.mark.parametrize(
    ("name", "text", "backslash"),
    [
        ("a.json", '[{"term": "Half", "definition": "It is $frac{1}{2}$ of one."}]', "\\\\"),
        ("a.ipynb", json.dumps(NOTEBOOK, indent=1), "\\\\"),
        ("a.yaml", '- term: Half\n  definition: "It is $frac{1}{2}$ of one."\n', "\\\\"),
        ("a.yaml", "- term: Half\n  definition: It is $frac{1}{2}$ of one.\n", "\\"),
        ("a.csv", 'Half,"It is ""just"" $frac{1}{2}$, of one."\n', "\\"),
    ],
)
def test_a_fix_is_quoted_as_its_format_needs(name, text, backslash, fixed):
    assert fixed(name, text) == text.replace("frac", f"{backslash}frac")


def test_a_change_of_meaning_needs_unsafe(fixed):
    note = "## Softplus\n\n$\\log(1 - e^x)$\n"
    assert fixed("a.md", note) == note
    assert fixed("a.md", note, "--unsafe") == note.replace("-", "+")


@pytest.mark.parametrize(
    "body",
    [
        "A ribosome reads. Each ribosome is small. The ribsome binds.",
        "Nervana made chips for training.",
        'People often type "recieve" by mistake.',
        "Axes principales\n\n## Noyau\n\nLe noyau est dans la cellule et il est petit.",
    ],
)
def test_a_guessed_spelling_is_left_to_a_person(body, fixed):
    assert fixed("a.md", f"## Cells\n\n{body}\n", "--unsafe") == f"## Cells\n\n{body}\n"


def test_a_copy_goes_even_when_a_fix_uncovers_it(fixed):
    right = TYPO.replace("recieve", "receive")
    assert fixed("a.md", f"{right}\n{TYPO}\n{CARD}\n{CARD}") == f"{right}\n{CARD}"


@pytest.mark.parametrize(
    "text",
    [
        f"{CARD}\n{CARD}<!--SR:!2026-01-01,3,250-->\n",
        f"{CARD}\n{CARD[:-1]} ^block1\n",
        f"# Vision\n\n{CARD}\n# Audio\n\n{CARD}",
        f"{CARD[:-1]} [More](https://example.org/a)\n\n{CARD[:-1]} [More](https://example.org/b)\n",
    ],
)
def test_a_copy_that_holds_something_of_its_own_stays(text, fixed):
    assert fixed("a.md", text) == text


def test_the_first_words_of_a_page_with_no_title_are_fixed(fixed):
    assert fixed("training-steps.md", "It is definately used.\n", "--unsafe") == "It is definitely used.\n"


def test_diff_writes_nothing(write, curate):
    write({"a.md": TYPO})
    result = curate("fix", "--diff")
    assert (result.code, Path("a.md").read_text("utf-8")) == (1, TYPO)
    assert "+We receive the café's data daily.\n" in result.out


def test_what_is_not_fixed_is_explained(write, curate):
    write({"a.md": "## Softplus\n\n$\\log(1 - e^x)$\n\n## Stride\n\ntbd\n"})
    assert curate("fix", "a.md").out.splitlines() == [
        "Nothing was fixed.",
        "1 more can be fixed with --unsafe; preview them with --diff.",
        "1 finding must be decided by a person: run 'curate review a.md'.",
    ]


def test_links_and_permissions_are_kept(write, curate):
    write({".store/a.md": TYPO})
    Path("a.md").symlink_to(".store/a.md")
    Path("a.md").chmod(0o640)
    curate("fix", "a.md")
    assert Path("a.md").is_symlink()
    assert (Path("a.md").stat().st_mode & 0o777, "receive" in Path("a.md").read_text("utf-8")) == (0o640, True)


def test_a_file_that_changed_since_it_was_read_is_left_alone(write):
    write({"a.md": TYPO})
    collection = load()
    (planned,) = plan(collection, Allowed()).writes
    write({"a.md": CARD})
    with pytest.raises(CurateError, match="changed since"):
        planned.make()
    assert "changed since" in str(plan(collection, Allowed()).refusals[0])
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.md", CARD)]


def test_a_failed_write_loses_nothing(write, curate, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    write({"a.md": TYPO})
    monkeypatch.setattr(os, "fsync", fail)
    result = curate("fix")
    assert (result.code, "no space left" in result.err) == (2, True)
    assert [(path.name, path.read_text("utf-8")) for path in Path().iterdir()] == [("a.md", TYPO)]


def test_a_killed_process_loses_nothing(write):
    write({"a.md": TYPO})
    program = "import os; os.fsync = lambda _: os._exit(9); import curate.__main__"
    assert subprocess.run([sys.executable, "-c", program, "fix"], check=False).returncode == 9
    assert Path("a.md").read_text("utf-8") == TYPO


SHAPES = {
    "a.md": "## {}\n\n{}\n\n",
    "b.md": "Q: {}\nA: {}\n\n",
    "a.tsv": "{}\t{}\n",
    "a.csv": '"{}","{}"\n',
    "a.yaml": "- term: {}\n  definition: '{}'\n",
    "a.org": "* {}\n{}\n",
}
PHRASES = ["We recieve it daily.", "It is $frac{1}{2}$ of one.", "Keep the two seperate, always.", "It moves a filter."]
CARDS = st.tuples(
    st.sampled_from(["Stride", "Storage", "Half"]), st.lists(st.sampled_from(PHRASES), min_size=1, max_size=2)
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(SHAPES)), st.lists(CARDS, min_size=1, max_size=6))
def test_fixing_keeps_every_card_and_a_second_run_changes_nothing(fixed, name, cards):
    def corrected(text):
        return text.replace("recieve", "receive").replace("seperate", "separate").replace("$frac", "$\\frac")

    once = fixed(name, "".join(SHAPES[name].format(term, " ".join(body)) for term, body in cards), name)
    assert fixed(name, once, name) == once
    entries = {(note.term, note.entry.body.text) for note in load(name).entries}
    # A misspelling that a file repeats is taken for its writer's word.
    assert {(term, corrected(body)) for term, body in entries} == {(t, corrected(" ".join(b))) for t, b in cards}
    assert "$frac" not in once


def test_a_fix_that_a_link_holds_back_is_left_to_a_person(write, curate):
    page = "## Keep the two sets seperate from the start\n\nThe test set is never used for training.\n"
    write({"a.md": page, "map.canvas": '{"file": "a.md", "subpath": "#Keep the two sets seperate from the start"}'})
    assert "1 finding must be decided by a person" in curate("fix").out
    Path("map.canvas").unlink()
    assert "Fixed 1 problem" in curate("fix").out
