"""A bug costs one formula, rule or file. These are the only tests that run with containment on."""

import json
import os
import sys
from pathlib import Path

import pytest

from curate import check as check_collection
from curate import load
from curate.edit import saved
from curate.engine.run import analysis, workers
from curate.maths.checks import steps
from curate.model.bugs import SWITCH
from curate.rules import registry

NOTES = {
    "a.md": "## Tea\n\ntbd\n\n## Sums\n\nWe have $2 + 2 = 5$.\n\nAnd $7 + 1 = 9$.\n\nAnd $3 + 3 = 7$.\n",
    "b.md": "## Cocoa\n\ntbd\n\n## Mate\n\nWe recieve the leaves daily.\n",
}
ALL = {("a.md", 3), ("a.md", 7), ("a.md", 9), ("a.md", 11), ("b.md", 3), ("b.md", 7)}


def rule(rules, name):
    return next(each for each in rules if each.about.name == name)


# What to break and when, the findings that are lost, and how the message starts.
FAULTS = {
    "formula": (
        steps,
        "check",
        lambda claim: claim.sides[0].text == "7 + 1",
        {("a.md", 9)},
        "a.md:9: curate failed to check the formula `7 + 1 = 9` (KeyError",
    ),
    "stub rule": (
        rule(registry.STUB_RULES, "stub/draft"),
        "check",
        lambda note, _: note.term == "Mate",
        set(),
        "b.md:5: curate failed to run stub/draft",
    ),
    "entry rule": (
        rule(registry.VERDICT_RULES, "formula/arithmetic"),
        "check",
        lambda note, _: note.term == "Sums",
        {("a.md", 7), ("a.md", 9), ("a.md", 11)},
        "a.md:5: curate failed to run formula/arithmetic",
    ),
    "file rule": (
        rule(registry.FILE_RULES, "schema/syntax"),
        "check",
        lambda document: document.path == "b.md",
        set(),
        "b.md: curate failed to run schema/syntax",
    ),
    "keys": (analysis, "keys", lambda note: note.term == "Mate", set(), "b.md:5: curate failed to compare"),
    "collection rule": (
        rule(registry.COLLECTION_RULES, "spelling/typo"),
        "check",
        lambda _: True,
        {("b.md", 7)},
        "curate failed to finish spelling/typo",
    ),
    "file": (
        analysis,
        "read",
        lambda name, *_: name == "b.md",
        {("b.md", 3), ("b.md", 7)},
        "b.md: curate failed to read this file",
    ),
}


@pytest.fixture
def plant(write, monkeypatch):
    def broken(holder, name, applies, *_):
        real = getattr(holder, name)
        monkeypatch.setattr(holder, name, lambda *given: {}["planted"] if applies(*given) else real(*given))

    write(NOTES)
    monkeypatch.delenv(SWITCH)
    return broken


def places(result):
    return {(each["path"], each["line"]) for each in result.json["findings"] if each["severity"] != "info"}


@pytest.mark.parametrize("fault", FAULTS)
def test_all_else_is_reported_on_every_run(fault, plant, curate):
    plant(*FAULTS[fault])
    *_, lost, message = FAULTS[fault]
    result = curate("check", "--format", "json", "--fail-on", "never")
    assert (result.code, result.json["summary"]["passed"], places(result)) == (3, False, ALL - lost)
    assert result.err.startswith(f"error: {message}")
    assert len(result.err.splitlines()) == 2
    assert curate("check", "--format", "json", "--fail-on", "never") == result
    assert not check_collection(load(), fail_on="never").passes


@pytest.mark.parametrize("fault", FAULTS)
def test_the_switch_lets_the_error_through(fault, plant, curate, monkeypatch):
    plant(*FAULTS[fault])
    curate("check")
    monkeypatch.setenv(SWITCH, "1")
    with pytest.raises(KeyError, match="planted"):
        curate("check")


@pytest.mark.parametrize("fault", ["formula", "file"])
@pytest.mark.parametrize("command", ["entries", "report", "baseline", "fix", "export --format json"])
def test_every_command_exits_3(command, fault, plant, curate):
    plant(*FAULTS[fault])
    result = curate(*command.split())
    assert (result.code, FAULTS[fault][-1] in result.err) == (3, True)


@pytest.mark.parametrize("fault", ["formula", "collection rule", "file"])
def test_unseen_findings_are_not_recorded_as_fixed(fault, plant, curate):
    curate("baseline", "--no-cache")
    curate("report", "--no-cache")
    files = [Path("curate-baseline.jsonl"), Path("reports/history.json")]
    before = [file.read_text() for file in files]
    plant(*FAULTS[fault])
    assert curate("baseline", "--prune").code == curate("report").code == 3
    assert [file.read_text() for file in files] == before
    assert json.loads(Path("reports/report.json").read_text())["fixed"] == []
    assert all("a bug in curate" in Path("reports", name).read_text() for name in ("summary.md", "index.html"))


def test_a_collection_rule_names_the_note_that_it_was_at(plant, curate):
    from curate.rules.link import missing

    plant(missing, "dead_mentions", lambda note, _: note.term == "Mate")
    assert "finish link/missing, at b.md:5" in curate("check").err


def test_a_formula_that_cannot_be_typeset_does_not_cost_the_report(plant, curate):
    from curate.report.page import details

    Path("c.md").write_text("## Recall\n\nTP / (TP + FP)\n")
    plant(details, "typeset", lambda text, _: text == "TP / (TP + FP)")
    result = curate("report")
    assert (result.code, "c.md:3: curate failed to typeset" in result.err) == (3, True)
    assert Path("reports/index.html").exists()


def test_a_bug_outside_the_paths_is_a_warning(plant, write, curate):
    write({"curate.toml": ""})
    plant(*FAULTS["formula"])
    result = curate("check", "b.md", "--fail-on", "never")
    assert (result.code, result.err.startswith("warning: a.md:9:")) == (0, True)


def test_a_suppression_is_not_called_unused_when_its_rule_failed(plant, write, curate):
    write({"b.md": NOTES["b.md"] + "<!-- curate: ignore spelling -->\n"})
    plant(*FAULTS["collection rule"])
    assert "config/" not in curate("check", "--info").out


def test_many_bugs_take_a_few_lines(plant, write, curate):
    write({f"{number}.md": NOTES["a.md"] for number in range(20)})
    plant(*FAULTS["formula"])
    lines = curate("check").err.splitlines()
    assert (len(lines), "and 16 more" in lines[-1]) == (6, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker inherits the fault")
def test_a_worker_that_dies_costs_its_file(plant, write, curate, monkeypatch):
    write({f"{number}.md": f"## Stub {number}\n\ntbd\n" for number in range(8)})
    monkeypatch.setattr(workers, "_WORTH_SHARING", 0)
    monkeypatch.setattr(workers, "_BATCH", 1500)
    plant(analysis, "read", lambda name, *_: name in ("3.md", "b.md") and os._exit(9))
    result = curate("check", "--format", "json", "--jobs", "2")
    assert {path for path, _ in places(result)} == {"a.md", *(f"{number}.md" for number in range(8) if number != 3)}
    assert (result.code, [line.split(": ")[1] for line in result.err.splitlines()[:2]]) == (3, ["3.md", "b.md"])


def test_an_edit_that_cannot_be_proved_costs_only_its_file(plant, write, curate):

    write({"c.md": "## Rooibos\n\nThe sacks are kept seperate from the rest of the stock.\n"})
    write({"d.md": "## Coffee\n\nThe beans are definitly roasted on the first day of each week.\n"})
    plant(saved, "read", lambda name, *_: name == "c.md")
    result = curate("fix")
    assert (result.code, "c.md: curate failed to prove an edit" in result.err) == (3, True)
    assert "seperate" in Path("c.md").read_text()
    assert "definitely" in Path("d.md").read_text()
