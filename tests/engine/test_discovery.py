import os
from pathlib import Path

NOTE = "## Tea\n\nLeaves in water.\n"
NOT_NOTES = {
    "LICENSE.txt": "it is a licence",
    "CHANGELOG.md": "it is about the project",
    "requirements-dev.txt": "it is for a program",
    "package.json": "it is for a program",
    "settings.yml": "it has no records with a term and a definition",
    "2027-01-02.md": "it is a daily note",
    "build.md": ".gitignore lists it",
}
FOLDERS = {
    "node_modules": "it holds installed or built files",
    ".obsidian": "it is hidden",
    "Templates": "it holds templates",
}


def read(curate, *arguments):
    output = curate("entries", "--format", "json", *arguments).json
    return [entry["path"] for entry in output["entries"]], {each["path"]: each["reason"] for each in output["skipped"]}


def test_what_is_not_notes_is_passed_over_with_a_reason(write, curate):
    files = [*NOT_NOTES, *(f"{folder}/a.md" for folder in FOLDERS), "History.md", "sub/build.md"]
    write({**dict.fromkeys(files, NOTE), ".gitignore": "build.md\n", "sub/.gitignore": "!build.md\n"})
    assert read(curate) == (["History.md", "sub/build.md"], NOT_NOTES | FOLDERS)
    assert "LICENSE.txt: it is a licence\n" in curate("entries", "--skipped").out


def test_include_overrides_the_defaults(write, curate):
    write({"curate.toml": 'include = ["journals/"]', "journals/2027-01-02.md": NOTE, "a.md": NOTE})
    assert read(curate)[0] == ["journals/2027-01-02.md"]


def test_a_named_file_is_read_whatever_it_is_called(write, curate):
    write({"CHANGELOG.md": NOTE})
    assert read(curate, "CHANGELOG.md")[0] == ["CHANGELOG.md"]


def test_a_named_file_with_no_entries_gets_a_message(write, curate):
    write({"a.md": "", "b.json": "{}"})
    assert [line.split(": ")[1] for line in sorted(curate("check", "a.md", "b.json").err.splitlines())] == [
        "a.md was not checked",
        "b.json was not checked",
    ]


def test_links_end_and_are_read_once(write, curate):
    write({"sub/a.md": NOTE})
    Path("sub/loop").symlink_to("..")
    Path("again.md").symlink_to("sub/a.md")
    assert read(curate) == (["sub/a.md"], {"again.md": "it is a link to sub/a.md"})


def test_bad_files_do_not_stop_the_others(write, curate, monkeypatch):
    monkeypatch.setattr("curate.engine.loading.MAX_TEXT", 100)
    write({"big.md": "x" * 101, "stub.md": "## Tea\ntbd\n"})
    os.mkfifo("pipe.md")
    Path("self.md").symlink_to("self.md")
    result = curate("check")
    assert (result.code, "stub/placeholder" in result.out) == (2, True)
    assert [line.split(": ")[1] for line in result.err.splitlines()] == ["big.md", "pipe.md", "self.md"]
