"""What is wrong around the notes gets one clear line, or does no harm."""

import errno
import io
import ntpath
import os
import sys
from pathlib import Path

import pytest

STUB = "## Cocoa\n\ntbd\n"
BAD_PATTERNS = ["build\\", "[z-a]", "!", "[a--b]"]


def assert_one_line(result, words):
    assert (result.code, len(result.err.splitlines()), words in result.err) == (2, 1, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("pattern", [*BAD_PATTERNS, "[[x]"])
def test_a_bad_line_of_gitignore_matches_nothing(pattern, check):
    found = check({".gitignore": f"{pattern}\nb.md\n", "a.md": STUB, "b.md": STUB})
    assert [each["path"] for each in found] == ["a.md"]


@pytest.mark.parametrize("pattern", BAD_PATTERNS)
@pytest.mark.parametrize(
    "setting",
    [
        "exclude = ['%s']",
        "include = ['%s']",
        "formats = { '%s' = 'tsv' }",
        "overrides = [{ paths = ['%s'], severity = {} }]",
        "suppress = [{ paths = ['%s'] }]",
    ],
)
def test_a_bad_pattern_in_the_config_is_named(setting, pattern, write, curate):
    write({"curate.toml": setting % pattern, "a.md": STUB})
    assert_one_line(curate("check"), f"'{pattern}'")


def test_the_schema_true_demands_nothing(check):
    found = check({"curate.toml": 'schema = ".schema"', ".schema": "true", "a.md": STUB})
    assert [each["rule"] for each in found] == ["stub/placeholder"]


@pytest.mark.parametrize(
    "schema",
    [
        "false",
        "null",
        "[]",
        '{"$ref": "#"}',
        '{"$ref": "#/$defs/a", "$defs": {"a": {"anyOf": [{"$ref": "#"}]}}}',
        '{"$ref": "#/required", "required": ["term"]}',
        '{"$ref": "#/required/x", "required": ["term"]}',
        '{"$ref": "#/minProperties", "minProperties": 1}',
        '{"properties": {"term": {"pattern": "("}}}',
    ],
)
def test_a_schema_that_cannot_work(schema, write, curate):
    write({"curate.toml": 'schema = ".schema"', ".schema": schema, "a.md": STUB})
    assert_one_line(curate("check"), "schema: ")


@pytest.mark.parametrize("command", ["check", "check --format json", "export --format json", "explain --all"])
def test_output_to_a_full_disk(command, write, curate, monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            if os.path.sameopenfile(self.fileno(), disk.fileno()):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return super().write(data)

    write({"a.md": STUB, ".out": ""})
    with Path(".out").open() as disk, io.TextIOWrapper(io.BufferedWriter(Full(".out", "w"))) as output:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", output)
            result = curate(*command.split())
        assert_one_line(result, "no space left")


@pytest.fixture
def other_drive(write, monkeypatch, tmp_path_factory):
    """A folder that no relative path leads to, by the rules of Windows."""
    folder = tmp_path_factory.mktemp("drive")

    def windows(path):
        return "D:\\" if Path(path).resolve().is_relative_to(folder) else "C:\\"

    def relpath(path, start=".", real=os.path.relpath):
        ntpath.relpath(windows(path), windows(start))
        return real(path, start)

    def commonpath(paths, real=os.path.commonpath):
        ntpath.commonpath(list(map(windows, paths)))
        return real(paths)

    write({folder / "notes/a.md": STUB})
    monkeypatch.setattr(os.path, "relpath", relpath)
    monkeypatch.setattr(os.path, "commonpath", commonpath)
    return folder / "notes"


def test_notes_on_another_drive(other_drive, curate):
    notes = str(other_drive)
    assert curate("check", notes, "--format", "json").json["findings"][0]["path"] == f"{notes}/a.md"
    assert curate("check", notes, "--format", "sarif").code == 1
    for command in ("report", "fix", "export --format anki", "baseline"):
        assert curate(*command.split(), notes).code == 0
    assert f"{notes}/a.md" in Path("curate-baseline.jsonl").read_text()


def test_a_bad_config_on_another_drive(other_drive, write, curate):
    write({other_drive / "curate.toml": "colour = 1"})
    assert_one_line(curate("check", str(other_drive)), "curate.toml: unknown key")


def test_paths_on_two_drives(other_drive, curate):
    assert_one_line(curate("check", ".", str(other_drive)), "different drives")
