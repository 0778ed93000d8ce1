import concurrent.futures
import os
import pty
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

GOOD = "## Epoch\n\nOne pass over the training set.\n"
STUB = "## Batch\n\ntbd\n"
COMMAND = [sys.executable, "-m", "curate", "check"]


def test_a_finding_as_the_terminal_shows_it(write, curate):
    write({"a.md": "## Softplus\n\n式: `log(1 - e^x)`\n"})
    assert curate("check") == (
        1,
        """\
error[formula/wrong]: wrong formula for softplus
 --> a.md:3:5
3 | 式: `log(1 - e^x)`
  |      ^^^^^^^^^^^^
  = `-` should be `+` before `e^x`
  = at x = -1.36 this gives -0.2966; it should be 0.2285
  = help: write `log(1 + e^x)`
  = if this is meant: curate allow dbc1b8b2

Found 1 error in 1 entry in 1 file.
Completeness 100%. Written entries: 0 confirmed, 1 faulty, 0 not checked.
Formulas: 1 wrong.
The gate fails: 1 error (fail-on is error).
""",
        "",
    )


def test_concise_output_and_selection(write, curate):
    write({"a.md": STUB})
    assert curate("check", "--format", "concise").out.startswith("a.md:3:1: error[stub/placeholder] ")
    assert curate("check", "--ignore", "stub").code == 0
    assert curate("check", "--select", "formula,duplicate/exact").code == 0
    assert curate("check", "--select", "stub/placeholder").code == 1


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["check", "missing.md"], "no such file or folder: missing.md"),
        ({}, ["check", "--frmat"], "unrecognized arguments: --frmat"),
        ({}, ["check", "--select", "stubs"], "unknown rule 'stubs'; did you mean 'stub'?"),
        ({}, ["explain", "nothing/here"], "unknown rule"),
        ({"curate.toml": "exlude = []"}, ["check"], "curate.toml: unknown key 'exlude'; did you mean 'exclude'?"),
        ({"curate.toml": "exclude = 3"}, ["check"], "exclude"),
        ({"curate.toml": "exclude = ["}, ["check"], "line 1"),
        ({"pyproject.toml": "[tool.curate]\npacks = ['x.toml']", "a.md": GOOD}, ["check"], "x.toml"),
        ({"a.md": b"\x00\x01\x02"}, ["check"], "a.md: this is not a text file"),
        ({"a.md": GOOD, "out": ""}, ["report", "--out", "out"], "cannot write out"),
    ],
)
def test_misuse_gets_one_line(files, arguments, message, write, curate):
    write(files)
    result = curate(*arguments)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert message in result.err


def test_paths_choose_findings_from_the_whole_collection(check):
    files = {"curate.toml": "", "a.md": GOOD + STUB, "b.md": GOOD}
    (finding,) = check(files, "b.md")
    assert (finding["rule"], finding["path"], finding["related"][0]["path"]) == ("duplicate/exact", "b.md", "a.md")


def test_the_right_side_of_a_settled_conflict_is_not_blocked(check):
    files = {"curate.toml": "", "right.md": "## Recall\nTP / (TP + FN)\n", "wrong.md": "## Recall\nTP / (TP - FN)\n"}
    assert {(each["rule"], each["path"]) for each in check(files)} == {
        ("conflict/formula", "wrong.md"),
        ("formula/wrong", "wrong.md"),
    }
    assert check(files, "right.md") == []


def test_an_unreadable_file_elsewhere_is_only_a_warning(write, curate):
    write({"curate.toml": "", "a.md": GOOD, "b.md": b"\x00\x01"})
    result = curate("check", "a.md")
    assert (result.code, result.err.partition(";")[0]) == (0, "warning: b.md: this is not a text file")


def test_the_config_excludes_files_and_forces_formats(write, curate):
    write({"curate.toml": 'exclude = ["old/"]\nformats = {"*.deck" = "tsv"}', "old/a.md": STUB, "b.deck": "a\tb\n"})
    assert [(each["path"], each["format"]) for each in curate("entries", "--format", "json").json["entries"]] == [
        ("b.deck", "tsv")
    ]


def test_the_cache_follows_edits(write, curate):
    write({"a.md": STUB})
    assert curate("check") == curate("check") == curate("check", "--no-cache")
    write({"a.md": GOOD})
    assert curate("check").code == 0


def test_control_characters_never_reach_the_terminal(write, curate):
    write({"a.md": "## Ba\x1b[2Jtch\x07\n"})
    for command in ("check", "entries"):
        output = curate(command).out
        assert "tch" in output
        assert not {"\x1b", "\x07"} & set(output)


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, coloured, write):
    write({"a.md": STUB})
    reader, writer = pty.openpty()
    subprocess.run(COMMAND, stdout=writer, env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}, check=False)
    assert (b"\x1b[" in os.read(reader, 4096)) == coloured


def test_a_broken_pipe_is_quiet(write):
    write({"a.md": STUB})
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run(COMMAND, stdout=writer, stderr=subprocess.PIPE, check=False).stderr == b""


def test_the_projects_notes_pass_and_its_inbox_is_baselined(curate):
    notes = Path(__file__).parents[2] / "notes"
    assert curate("check", str(notes), "--fail-on", "warning").code == 0
    findings = curate("check", str(notes), "--no-baseline", "--format", "json").json["findings"]
    inbox = [each for each in findings if "inbox/" in each["path"]]
    assert {each["rule"].partition("/")[0] for each in inbox} >= {"stub", "duplicate", "conflict", "formula"}
    assert [each for each in findings if each not in inbox] == []


def test_a_gate_that_fails_on_a_score_does_not_say_no_problems(write, curate):
    write({"a.md": "## Dropout\n\nTODO\n"})
    result = curate("check", "--ignore", "stub", "--min-completeness", "90")
    assert (result.code, result.out.splitlines()[0]) == (1, "Checked 1 entry in 1 file.")


def test_a_file_is_told_from_an_option(write, curate):
    write({"-inbox.md": "## Dropout\n\nTODO\n", "--format": "", "--format=concise": ""})
    for option in (["--format", "concise"], ["--format=concise"]):
        assert curate("check", *option, "-inbox.md").out.startswith("-inbox.md:3:1: error")
    assert "unrecognized arguments" in curate("check", "-outbox.md").err


def test_windows_gets_no_more_workers_than_it_allows(write, curate, monkeypatch):
    asked = []

    def pool(workers, *others, real=concurrent.futures.ProcessPoolExecutor):
        asked.append(workers)
        return real(2, *others)

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    monkeypatch.setattr("curate.engine.run.pool.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("curate.engine.run.workers._PER_FILE", 100_000)
    write({f"{number}.md": f"## Step {number}\n\nTurn dial {number} left.\n" for number in range(70)})
    result = curate("check", "--jobs", "128", "--no-cache", "--format", "json")
    assert (result.json["summary"]["files"], asked) == (70, [61])
