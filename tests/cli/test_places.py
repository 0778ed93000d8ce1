"""Links, other working folders, and output that lands among the notes."""

import os
from pathlib import Path

import pytest

GOOD = "## Tea\n\nLeaves steeped in hot water.\n"
STUB = "## Cocoa\n\ntbd\n"


def found(curate, *arguments):
    return [(each["path"], each["rule"]) for each in curate("check", "--format", "json", *arguments).json["findings"]]


@pytest.mark.parametrize("named", ["links/one.md", "links", "folder", "folder/a.md"])
def test_a_chosen_link_reports_its_target_once(named, write, curate):
    write({"curate.toml": "", "real/a.md": GOOD + STUB, "other.md": "## Mate\n\ntbd\n"})
    Path("links").mkdir()
    Path("links/one.md").symlink_to("../real/a.md")
    Path("folder").symlink_to("real")
    assert found(curate, named) == [("real/a.md", "stub/placeholder")]
    assert curate("check", named).err == ""


def test_two_links_to_one_outside_file_are_not_duplicates(write, curate):
    write({"outside.md": GOOD + STUB})
    Path("notes").mkdir()
    for name in ("a.md", "b.md"):
        Path("notes", name).symlink_to("../outside.md")
    assert found(curate, "notes") == [("notes/a.md", "stub/placeholder")]


def test_a_folder_with_no_notes_is_named(write, curate):
    write({"curate.toml": 'exclude = ["old/"]', "old/a.md": STUB, "new/a.md": GOOD, "scans/a.pdf": "x"})
    for level, *arguments in (["error", "old"], ["error", "scans"], ["warning", "scans", "new"]):
        (line,) = curate("check", *arguments).err.splitlines()
        assert line.startswith(f"{level}: no notes were found in {arguments[0]};")
    assert curate("check").err == curate("check", "--tracked", "scans").err == ""


def test_history_comes_from_the_repository_of_the_notes(git, write, curate, tmp_path, tmp_path_factory):
    git.commit({"notes/a.md": STUB})
    git.commit({"notes/b.md": GOOD})
    write({"notes/c.md": "## Mate\n\ntbd\n"})
    os.chdir(tmp_path_factory.mktemp("elsewhere"))
    Path("link").symlink_to(tmp_path / "notes")
    for notes in (str(tmp_path / "notes"), "link"):
        assert [Path(path).name for path, _ in found(curate, notes, "--since", "HEAD")] == ["c.md"]
        assert curate("report", notes, "--rebuild-history").code == 0
        assert Path("reports/report.json").read_text().count('"date"') == 3


def test_since_without_a_repository_names_the_folder(write, curate):
    write({"notes/a.md": GOOD})
    result = curate("check", "notes", "--since", "main")
    assert (result.code, "the history of notes is needed" in result.err) == (2, True)


@pytest.mark.parametrize("name", ["summary.md", "index.html", "badge.svg", "report.json"])
def test_a_report_never_overwrites_a_file_of_the_user(name, write, curate):
    write({"notes/a.md": GOOD, f"reports/{name}": "My own work"})
    result = curate("report", "notes")
    assert (result.code, f"reports/{name} is not a report" in result.err) == (2, True)
    assert {file.name: file.read_text() for file in Path("reports").iterdir()} == {name: "My own work"}


@pytest.mark.parametrize("notes", [GOOD, STUB])
def test_a_report_replaces_an_earlier_one(notes, write, curate):
    write({"a.md": notes})
    assert [curate("report").code for _ in range(2)] == [0, 0]


def test_a_summary_kept_without_its_report_is_not_notes(write, curate):
    write({"a.md": STUB, "sub/summary.md": GOOD, "sub/report.json": "{}"})
    curate("report")
    Path("reports/report.json").unlink()
    entries = curate("entries", "--format", "json").json["entries"]
    assert [entry["path"] for entry in entries] == ["a.md", "sub/summary.md"]


def test_an_export_does_not_feed_on_the_last_one(write, curate):
    write({"a.md": GOOD})
    assert "all.md is inside the collection" in curate("export", "--out", "all.md").err
    first = Path("all.md").read_text()
    again = curate("export", "--out", "all.md", "--force")
    assert (again.code, "among the notes to export" in again.err, Path("all.md").read_text()) == (2, True, first)


@pytest.mark.parametrize("arguments", ["notes --out all.md", "--out build/all.md", "notes/a.md --out notes/a.md"])
def test_an_export_that_adds_no_copies_is_quiet(arguments, write, curate):
    write({"notes/a.md": GOOD, ".gitignore": "build/\n"})
    for _ in range(2):
        result = curate("export", *arguments.split(), "--force")
        assert (result.code, result.err, result.out.startswith("Exported 1 entry")) == (0, "", True)


def test_the_header_of_pyproject_is_explained_in_curate_toml(write, curate):
    write({"curate.toml": '[tool.curate]\nignore = ["stub"]\n'})
    assert "curate.toml: [tool.curate] is for pyproject.toml" in curate("check").err
