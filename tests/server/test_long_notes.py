"""A keystroke costs little in a long note, waits for nothing, and leaves nothing behind."""

import gc
import json
import random
import sys
from pathlib import Path

import pytest
from server.editing import EPOCH, codes

from benchmarks.client import uri
from benchmarks.notes import FORMATS, cards
from curate.engine.run import workers
from curate.model.interruption import Outdated, until
from curate.server.buffer import Buffer
from curate.server.diagnostics import diagnostics
from curate.server.positions import Positions
from curate.server.preview import Preview
from curate.server.projects import Projects

pytestmark = pytest.mark.slow

CARDS = list(cards(200))
TYPO = ("Sluice", "A gate that is definately opened to let the water through.")


@pytest.fixture
def view_of(write):
    projects, folder = Projects(print), Path.cwd()
    projects.set_folders([folder])

    def view(name, text):
        buffer = Buffer(uri(str(folder / name)), folder / name, 1, text)
        return projects.view(buffer, [buffer])

    return view


def shown(view):
    return diagnostics(view, Positions(view, "utf-16"))


def places(found):
    return sorted((each.range.start.line, each.range.start.character, each.code) for each in found)


@pytest.mark.parametrize("suffix", ["tsv", "md", "json", "yaml"])
def test_a_preview_reads_a_few_entries_and_agrees_with_a_full_check(view_of, monkeypatch, suffix):
    name, chance, sizes, analyse = f"a.{suffix}", random.Random(1), [], workers.analyse
    whole = view_of(name, FORMATS[suffix](CARDS))
    preview = Preview(whole, shown(whole), "utf-16")
    monkeypatch.setattr(workers, "analyse", lambda *job: sizes.append(len(job[1])) or analyse(*job))
    for at, gone, new in [(0, 0, [TYPO]), (200, 0, [TYPO]), (chance.randrange(200), 1, [TYPO]), (90, 3, [])]:
        text = FORMATS[suffix]([*CARDS[:at], *new, *CARDS[at + gone :]])
        sizes.clear()
        found = preview.of(whole.buffer._replace(text=text))
        assert 0 < max(sizes) < len(text) / 6
        assert places(found) == places(shown(view_of(name, text))) != places(shown(whole))


def test_a_wide_edit_has_no_preview(view_of):
    whole = view_of("a.tsv", FORMATS["tsv"](CARDS))
    edited = whole.buffer._replace(text=FORMATS["tsv"]([TYPO, *CARDS[:-1]]))
    assert Preview(whole, shown(whole), "utf-16").of(edited) is None


def test_what_takes_the_whole_note_follows_in_a_pause(start):
    editor = start({"a.tsv": FORMATS["tsv"]([*CARDS[:50], TYPO, *CARDS[50:]])})
    before = codes(editor.open("a.tsv"))
    at_once = codes(editor.type("a.tsv", FORMATS["tsv"]([*CARDS[:50], TYPO, *CARDS[50:100], TYPO, *CARDS[100:]])))
    assert at_once == sorted([*before, "spelling/typo"])
    assert codes(editor.diagnostics("a.tsv")) == sorted([*at_once, "duplicate/exact"])


def test_an_outdated_check_stops_and_spoils_nothing(view_of):
    text, asked = FORMATS["tsv"](CARDS), []
    expected = places(shown(view_of("a.tsv", text)))
    for patience in (1, 500, 1500):
        view_of("a.tsv", "")
        asked.clear()
        with pytest.raises(Outdated), until(lambda most=patience: asked.append(0) or len(asked) >= most):
            shown(view_of("a.tsv", text))
        assert places(shown(view_of("a.tsv", text))) == expected


def test_a_keystroke_ends_a_list_of_quick_fixes(start):
    text = FORMATS["tsv"](cards(1500))
    editor = start({"a.tsv": text})
    everywhere = {"start": editor.open("a.tsv")[0]["range"]["start"], "end": {"line": 1500, "character": 0}}
    asked = {"textDocument": {"uri": uri("a.tsv")}, "range": everywhere, "context": {"diagnostics": []}}
    editor._send({"id": "fixes", "method": "textDocument/codeAction", "params": asked})
    editor.change("a.tsv", text + FORMATS["tsv"]([TYPO]))
    assert editor.wait(lambda message: message.get("id") == "fixes")["result"] == []
    assert "definately" in json.dumps(editor.diagnostics("a.tsv"))


def test_memory_levels_off(view_of):
    def blocks_after(edits):
        for number in edits:
            shown(view_of("a.md", EPOCH + "\n" * number + EPOCH))
        gc.collect()
        return sys.getallocatedblocks()

    warm = blocks_after(range(1, 50))
    assert blocks_after(range(50, 250)) - warm < 200 * 10
