import os
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

from curate.edit.review import Review
from curate.engine import storage
from curate.engine.collection import load
from curate.model.errors import CurateError

FIRST = "## Polder pump\n\nA pump that lifts water out of low land. Wind turns its sails.\n"
SECOND = "## Polder pump\n\nA pump that lifts water out of low land. A screw does the lifting.\n"
OTHER = "## Quern\n\nA hand mill that grinds grain between two stones.\n"
TYPO = "## Weir\n\nA low dam that will recieve the water of a river.\n"
PAIR = {"a.md": FIRST, "b.md": f"{SECOND}\n{OTHER}"}


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def press(key):
    review = Review(load("."))
    review.decide(review.question(), key)
    return review


@pytest.mark.parametrize("key", "m1d")
def test_undo_takes_a_decision_back(write, key):
    write(PAIR)
    review = press(key)
    assert not review.findings
    review.undo()
    assert files() == PAIR
    assert review.question().finding.family == "duplicate"


def test_a_failure_between_adding_and_removing_loses_nothing(write, monkeypatch):
    def failing(path, *arguments, real=storage.write, **options):
        if path.name == "b.md":
            raise CurateError("the disk is full")
        real(path, *arguments, **options)

    write(PAIR)
    review = Review(load("."))
    monkeypatch.setattr(storage, "write", failing)
    with pytest.raises(CurateError, match="full"):
        review.decide(review.question(), "m")
    assert files() == PAIR | {"a.md": FIRST.replace("sails.", "sails. A screw does the lifting.")}
    review.undo()
    assert files() == PAIR


def test_undo_leaves_later_work_alone(write):
    write(PAIR)
    review = press("m")
    write({"a.md": TYPO})
    with pytest.raises(CurateError, match="changed"):
        review.undo()
    assert files() == {"a.md": TYPO, "b.md": OTHER}


def test_check_honours_distinct_for_that_pair_only(write, check):
    write(PAIR)
    press("d")
    assert check({}) == []
    assert [each["rule"][:9] for each in check({"c.md": FIRST.replace("Wind", "A breeze")})] == ["duplicate"]


@pytest.mark.parametrize("config", [{}, {"curate.toml": 'word-lists = ["own.dic"]', "own.dic": "polder"}])
def test_an_added_word_is_accepted(write, check, config):
    assert check({"a.md": TYPO, **config})
    press("w")
    assert check({}) == []
    assert files()["a.md"] == TYPO


@pytest.mark.parametrize("stub", ["", "TODO\n\n"])
def test_a_stub_takes_another_entry_s_text(write, stub):
    write({"a.md": FIRST, "b.md": f"## Polder pump\n\n{stub}{OTHER}"})
    press("c")
    assert files()["b.md"] == f"{FIRST}\n{OTHER}"


def test_a_review_resumes_after_what_was_skipped(write):
    write(PAIR | {"c.md": TYPO})
    review = Review(load("."))
    review.skip(review.question().finding)
    assert Review(load(".")).question().finding.rule == "spelling/typo"


def test_without_a_terminal_it_says_so(write, curate):
    write(PAIR)
    result = curate("review")
    assert (result.code, "needs a terminal" in result.err) == (2, True)


def test_in_a_terminal(write):
    termios = pytest.importorskip("termios")
    write(PAIR | {"c.md": TYPO.replace("river.", "river [/bold] \x1b]0;title\x07.")})
    ours, theirs = os.openpty()
    editor = f"'{sys.executable}' -c 'import sys; print(\"opened\", sys.argv[1])'"
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "LINES": "30", "VISUAL": editor}
    command = [sys.executable, "-m", "curate", "review"]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    seen = b""
    try:
        for cue, key in (b"merge into 1", b"m"), (b"Saved", b"e"), (b"Checked again", b"a"), (b"last one", b"q"):
            deadline = time.monotonic() + 60
            # Keys are read only once the terminal is raw, which is when it stops echoing.
            while cue not in seen or termios.tcgetattr(theirs)[3] & termios.ECHO:
                assert time.monotonic() < deadline, seen
                seen += os.read(ours, 65536) if select.select([ours], [], [], 0.05)[0] else b""
            os.write(ours, key)
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert b"opened +3" in seen
    assert b"[/bold]" in seen
    assert b"\x1b]0;" not in seen
    assert "A screw" in files()["a.md"]
    assert "receive" in files()["c.md"]
