import json
from pathlib import Path

import pytest
from models import fault
from server.editing import EPOCH, STUB, TYPO, WATCHING, codes

from benchmarks.client import uri
from curate.rules.registry import RULES

RECORD = Path("curate-reviewed.jsonl")
NOTEBOOK = json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["## Epoch\n", "tbd"]}]})


def test_every_fix_of_every_rule_makes_its_finding_go(start):
    editor, kinds = start({}, WATCHING), set()
    editor.open("a.md", "")
    for about in RULES.values():
        before = editor.type("a.md", about.bad)
        for found in (each for each in before if each["code"] == about.name):
            offered = editor.actions("a.md", found)
            assert offered[-1]["title"].startswith("Suppress"), about.name
            for action in offered:
                after = editor.carry_out("a.md", action)
                assert codes(after).count(about.name) < codes(before).count(about.name), action["title"]
                kinds.add(action["title"].split()[0])
                if RECORD.exists():
                    RECORD.unlink()
                    editor.notify("textDocument/didSave", {"textDocument": {"uri": uri("a.md")}})
                assert editor.type("a.md", about.bad) == before
    assert kinds >= {"Change", "Add", "Mark", "Suppress"} and editor.said() == []


def test_a_correction_is_quoted_as_the_format_needs(start):
    editor = start({})
    card = {"term": "Variance", "definition": r"It is $\sigma^2 = \frac{1}{n}\sum_i (x_i + \mu)^2$."}
    [found] = editor.open("a.json", json.dumps([card]))
    assert editor.fix("a.json", found, "Change") == []
    assert json.loads(editor.texts["a.json"])[0]["definition"] == card["definition"].replace("+", "-")


def test_links_follow_a_corrected_heading(start):
    link = "## Loss\n\nIt tells how far off the model is 🙂, see [[a#Seperate sets]] for more.\n"
    editor = start({"a.md": "## Seperate sets\n\nThe data for training is kept from the rest.\n", "b.md": link})
    [found] = editor.open("a.md")
    assert editor.fix("a.md", found, "Change") == []
    assert editor.texts["b.md"] == link.replace("Seperate", "Separate")


def test_edits_name_their_version_where_the_editor_can_check_it(start):
    editor = start({}, {"workspace": {"workspaceEdit": {"documentChanges": True}}})
    [found] = editor.open("a.md", TYPO)
    [change] = editor.actions("a.md", found)[0]["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": uri("a.md"), "version": editor.versions["a.md"]}


@pytest.mark.parametrize(("config", "file"), [("", RECORD), ('word-lists = ["words.txt"]', Path("words.txt"))])
def test_adding_a_word(start, curate, config, file):
    editor = start({"curate.toml": config, "words.txt": "", "notes/a.md": TYPO})
    [found] = editor.open("notes/a.md")
    assert editor.fix("notes/a.md", found, "Add “definately”") == []
    assert "definately" in file.read_text()
    assert curate("check", "--format", "json").json["findings"] == []


@pytest.mark.parametrize("title", ["Mark as distinct", "Suppress"])
def test_three_copies_are_settled_at_once(start, curate, title):
    editor = start(dict.fromkeys(("a.md", "b.md", "c.md"), EPOCH))
    [found] = editor.open("b.md")
    assert editor.fix("b.md", found, title) == []
    assert editor.texts["b.md"] == EPOCH
    assert curate("check", "--format", "json").json["findings"] == []


COMMENT = "curate: ignore stub/placeholder"
SUPPRESSED = [
    ("a.md", f"{STUB}|\n<!-- {COMMENT} -->\n|\n{EPOCH}"),
    ("a.md", f"## Momentum\r\n\r\ntbd|\r\n\r\n<!-- {COMMENT} -->|\r\n"),
    ("a.md", f"## Momentum\ntbd| <!-- {COMMENT} -->|\n{EPOCH}"),
    ("a.md", f"#flashcards\n\nMomentum::tbd| <!-- {COMMENT} -->|\n<!--SR:!2024-01-01,3,250-->\n"),
    ("a.md", "#flashcards\n\nMomentum::tbd <!--SR:!2024-01-01,3,250-->\n||"),
    ("a.mdx", f"{STUB}|\n{{/* {COMMENT} */}}\n|"),
    ("a.rst", f"Momentum\n========\n\ntbd\n|\n.. {COMMENT}\n|"),
    ("a.org", f"* Momentum\ntbd\n|# {COMMENT}\n|* Epoch\nOne full pass over the training set.\n"),
    ("a.yaml", "cards:\n|  # curate: ignore-next stub/placeholder\n|  - term: Momentum\n    definition: tbd\n"),
    ("a.ipynb", NOTEBOOK.replace("tbd", f"tbd| <!-- {COMMENT} -->|")),
    ("a.tsv", "Momentum\ttbd\n||"),
    ("a.txt", f"{STUB}||"),
    ("a.json", '[{"term": "Momentum", "definition": "tbd"}]||'),
]


def test_suppressing_writes_a_comment_where_the_format_has_one(start):
    editor = start({})
    for name, marked in SUPPRESSED:
        before, added, after = marked.split("|")
        [found] = editor.open(name, before + after)
        assert editor.fix(name, found, "Suppress") == []
        assert (editor.texts[name], RECORD.exists()) == (before + added + after, not added)
        RECORD.unlink(missing_ok=True)
        editor.close(name)


def test_a_decision_on_a_finding_that_has_gone_records_nothing(start):
    editor = start({})
    [found] = editor.open("a.md", TYPO)
    [action] = [each for each in editor.actions("a.md", found) if each["title"].startswith("Add")]
    editor.change("a.md", TYPO.replace("definately", "seperately"))
    assert codes(editor.carry_out("a.md", action)) == ["spelling/typo"]
    assert not RECORD.exists() and "nothing was recorded" in editor.said()[0]


def test_a_claim_of_a_model_is_shown_and_corrected(start, proofread):
    text = "## Capital of Australia?\n\nIt is Sydney.\n"
    editor = start({}, WATCHING)
    assert editor.open("a.md", text) == []
    proofread(text, fault("is Sydney", "is Canberra"))
    editor.changed_on_disk("curate-proofread.jsonl")
    [found] = editor.type("a.md", f"\n{text}")
    assert (found["code"], editor.marked("a.md", found)) == ("fact/proofread", "is Sydney")
    assert editor.fix("a.md", found, "Change") == []
    assert editor.texts["a.md"].endswith("It is Canberra.\n")
