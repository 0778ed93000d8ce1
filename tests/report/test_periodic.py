import json
import webbrowser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from jsonschema import validate

from curate.model.schemas import schema
from curate.report import rebuild

GOOD = "## Epoch\nOne pass over the training set.\n"
STUB = "## Batch\ntbd\n"
WRONG = "## Recall\nTP / (TP + FP)\n"
HISTORY = Path("reports/history.json")
VERSION_1 = """{"version": 1, "trends": [{
  "scope": {"paths": [".."]},
  "snapshots": [{
    "date": "2023-12-01",
    "scores": {"entries": 2, "complete": 1, "written": 1, "correct": 1,
               "formulas": {"verified": 0, "wrong": 0, "malformed": 0, "unchecked": 0}},
    "findings": {"error": 1, "warning": 0, "info": 0}}],
  "open": {"0123456789abcdef-1": "Momentum (stub/empty)"}, "new": [], "fixed": []}]}"""


@pytest.fixture(autouse=True)
def on_day(monkeypatch):
    """Sets the day in January 2024, for reports and for commits."""

    def set_day(number):
        seconds = 1704067200 + (number - 1) * 86400
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(seconds))
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{seconds} +0000")

    set_day(1)
    return set_day


def read(name):
    return Path("reports", name).read_text("utf-8")


def report():
    return json.loads(read("report.json"))


def trend():
    return [(each["date"][-2:], each["entries"]) for each in report()["history"]]


def files():
    return {path.name: path.read_bytes() for path in Path("reports").iterdir()}


def test_the_report_has_scores_and_findings(write, curate):
    write({"a.md": "## Recall\nTP / (TP + FP)\n## Batch\ntbd\n## Epoch\nOne pass over the training set.\n"})
    assert curate("report").code == 0
    summary = json.loads(Path("reports/report.json").read_text("utf-8"))["summary"]
    assert (summary["completeness"], summary["correctness"]) == (2 / 3, 1 / 2)
    assert "66.6%" in read("summary.md")
    assert "wrong formula for recall" in read("summary.md")


def test_note_text_stays_text(write, curate):
    write({"a.tsv": "<marquee>hi\ttbd\n"})
    curate("report")
    assert "\\<marquee\\>" in Path("reports/summary.md").read_text("utf-8")


def test_a_report_is_not_read_as_notes(write, curate):
    write({"a.md": "## Batch\ntbd\n"})
    before = curate("entries")
    curate("report")
    assert curate("entries") == before


def test_an_unchanged_collection_changes_no_file(write, curate, on_day):
    for text in (GOOD + STUB, GOOD + WRONG):
        write({"a.md": text})
        curate("report")
    before = files()
    on_day(9)
    curate("report")
    assert files() == before
    assert set(before) == {"index.html", "summary.md", "report.json", "badge.svg", "history.json"}


def test_what_is_new_and_what_was_fixed(write, curate, on_day):
    write({"a.md": GOOD + STUB})
    curate("report")
    assert "Since" not in read("summary.md")
    on_day(2)
    write({"a.md": WRONG + GOOD})
    curate("report")
    summary = read("summary.md")
    assert "Since 2024-01-01: 1 new, 1 fixed." in summary
    assert "## New\n\n- [a.md, line 2](../a.md#recall): wrong formula for recall" in summary
    assert "## Fixed\n\n- Batch (stub/placeholder)" in summary
    assert "0 verified, 1 wrong, 0 malformed, 0 defined, 0 unchecked" in summary
    validate(report(), schema("report"))


def test_a_moved_finding_is_neither_new_nor_fixed(write, curate):
    write({"a.md": STUB})
    curate("report")
    write({"a.md": GOOD, "b.md": "\n" + STUB})
    curate("report")
    assert "0 new, 0 fixed" in read("summary.md")


def test_accepted_findings_count_and_are_marked(write, curate):
    write({"a.md": GOOD + STUB})
    curate("baseline")
    curate("report")
    assert "| 50% of 2 entries | 0 | 0 | 1 | 1 | 0 |" in read("summary.md")
    assert "(`stub/placeholder`, accepted)" in read("summary.md")
    assert [each["term"] for each in report()["accepted"]] == ["Batch"]
    validate(report(), schema("report"))


def test_wrong_notes_come_first_then_new_ones_and_each_entry_once(write, curate):
    write({"a.md": STUB + "## Recall\nTP / (TP + FP)\n\nTODO: add an example\n"})
    curate("baseline")
    write({"b.md": "## Momentum\ntbd\n"})
    curate("report")
    terms = {each["fingerprint"]: each["term"] for each in report()["findings"] + report()["accepted"]}
    assert list(terms.values()).count("Recall") > 1
    assert [terms[each] for each in report()["next"]] == ["Recall", "Momentum", "Batch"]


def test_wrong_maths_comes_before_stray_brackets_and_files_take_turns(write, curate):
    stray = "## Span {0}\nIt is $(a + b{0}$ long.\n".format
    write({"a.md": stray(1) + stray(2), "b.md": stray(3), "c.md": "## Sum\nIn all, $2 + 2 = 5$.\n"})
    curate("report")
    terms = {each["fingerprint"]: each["term"] for each in report()["findings"]}
    assert [terms[each] for each in report()["next"]] == ["Sum", "Span 1", "Span 3", "Span 2"]


def test_the_summary_is_bounded_and_inert(write, curate):
    for name in ("old", "new"):
        write({"a.tsv": "".join(f"@team [x](y) {name} {n} {'* long ' * 20}\ttbd\n" for n in range(200))})
        curate("report")
    summary = read("summary.md")
    assert summary.count("\n- ") == 30
    assert summary.count("And 190 more, in [the dashboard](index.html#") == 3
    assert len(summary) < 15_000
    assert "@team" not in summary
    assert "\\[x\\](y)" in summary


@pytest.mark.parametrize(
    ("text", "label"), [(GOOD + STUB, "50% complete, 0 confirmed, 0 faulty, 1 not checked"), ("", "no entries")]
)
def test_the_badge(write, curate, text, label):
    write({"a.md": text})
    curate("report")
    assert ElementTree.fromstring(read("badge.svg")).get("aria-label") == f"notes: {label}"


def test_a_version_1_history_is_continued(write, curate):
    write({"a.md": GOOD, "reports/history.json": VERSION_1, "reports/report.json": "", "reports/summary.md": ""})
    assert curate("report").code == 0
    assert [each["date"] for each in report()["history"]] == ["2023-12-01", "2024-01-01"]
    assert report()["fixed"] == ["Momentum (stub/empty)"]
    assert (
        json.loads(read("history.json"))["trends"][0]["snapshots"][0]
        == (json.loads(VERSION_1)["trends"][0]["snapshots"][0])
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"\xff", "damaged"),
        (b"<<<<<<< HEAD", "damaged"),
        (b'{"version": 1}', "damaged"),
        (VERSION_1.replace("2023-12-01", "soon").encode(), "damaged"),
        (VERSION_1.replace('"error": 1, ', "").encode(), "damaged"),
        (b'{"version": 3, "runs": []}', "newer curate"),
    ],
)
def test_a_history_that_cannot_be_understood_is_left_alone(write, curate, content, message):
    write({"notes/a.md": GOOD, "reports/history.json": content})
    result = curate("report", "notes")
    assert (result.code, HISTORY.read_bytes()) == (2, content)
    assert message in result.err
    assert trend() == [("01", 1)]


def test_an_unreadable_file_records_nothing(write, curate):
    write({"a.md": GOOD, "b.md": STUB})
    curate("report")
    before = HISTORY.read_bytes()
    write({"b.md": GOOD, "c.apkg": b"not a package"})
    assert curate("report").code == 2
    assert HISTORY.read_bytes() == before
    assert "1 file could not be read" in read("summary.md")
    assert report()["fixed"] == []


@pytest.mark.parametrize("arguments", [["a.md"], ["--select", "formula"], ["--ignore", "stub"]])
def test_another_scope_has_its_own_trend(write, curate, arguments):
    write({"a.md": GOOD, "b.md": STUB})
    curate("report")
    before = read("report.json")
    assert "its own trend" in curate("report", *arguments).err
    assert (len(trend()), report()["fixed"]) == (1, [])
    curate("report")
    assert read("report.json") == before


def test_the_working_folder_does_not_change_the_scope(write, curate, monkeypatch):
    write({"notes/a.md": GOOD + STUB})
    curate("report", "notes")
    history = HISTORY.resolve()
    before = history.read_bytes()
    monkeypatch.chdir("notes")
    curate("report", "--out", "../reports")
    assert history.read_bytes() == before


def test_a_bad_epoch_is_misuse(write, curate, monkeypatch):
    write({"a.md": GOOD})
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    result = curate("report")
    assert result.code == 2
    assert "SOURCE_DATE_EPOCH" in result.err


def test_rebuilding_adds_commits_and_keeps_what_git_lacks(write, git, curate, on_day):
    git.commit({"notes/a.md": GOOD, ".gitignore": "reports"})
    on_day(2)
    write({"notes/a.md": GOOD + STUB})
    curate("report", "notes")
    on_day(3)
    git.commit({"notes/a.md": GOOD + STUB + WRONG})
    on_day(4)
    curate("report", "notes")
    write({"notes/a.md": WRONG})
    assert curate("report", "notes", "--rebuild-history").code == 0
    assert trend() == [("01", 1), ("02", 2), ("03", 3), ("04", 1)]
    assert report()["fixed"] == ["Batch (stub/placeholder)"]
    assert git("status", "--short") == " M notes/a.md\n"
    before = files()
    curate("report", "notes", "--rebuild-history")
    assert files() == before


def test_a_long_history_is_sampled(git, curate, on_day, monkeypatch):
    monkeypatch.setattr(rebuild, "MOST_COMMITS", 3)
    for number in range(1, 6):
        on_day(number)
        git.commit({f"{number}.md": f"## Topic {number}\ntbd\n"})
    curate("report", "--rebuild-history")
    assert trend() == [("01", 1), ("03", 3), ("05", 5)]


def test_rebuilding_needs_a_repository(write, curate):
    write({"a.md": GOOD})
    result = curate("report", "--rebuild-history")
    assert (result.code, HISTORY.exists()) == (2, False)
    assert "git" in result.err


def test_open(write, curate, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    write({"a.md": GOOD})
    assert "no browser" in curate("report", "--open").err
    assert opened == [Path("reports/index.html").resolve().as_uri()]
