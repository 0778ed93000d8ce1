import shutil
import subprocess
import sys
from pathlib import Path

from server.editing import EPOCH, STUB, TYPO, WATCHING, codes

from benchmarks.client import uri

COPY = ["duplicate/exact"]


def test_an_edit_in_one_buffer_reaches_the_others_afterwards(start):
    editor = start({"a.md": EPOCH, "b.md": STUB})
    editor.open("a.md"), editor.open("b.md")
    assert codes(editor.type("b.md", EPOCH)) == COPY
    published = [each["params"] for each in editor.heard if each.get("method") == "textDocument/publishDiagnostics"]
    assert not any(each["diagnostics"] for each in published if each["uri"] == uri("a.md"))
    assert codes(editor.diagnostics("a.md")) == COPY
    assert editor.close("b.md") == []
    editor.diagnostics("a.md", until=lambda found: not found)


def test_watched_files(start, write):
    editor = start({"a.md": EPOCH + "\n" + TYPO}, WATCHING)
    editor.open("a.md")
    [asked] = [each["params"] for each in editor.heard if each.get("method") == "client/registerCapability"]
    assert asked["registrations"][0]["method"] == "workspace/didChangeWatchedFiles"
    steps = [
        ({"more/b.md": EPOCH}, [*COPY, "spelling/typo"]),
        ({"curate.toml": 'word-lists = ["known.dic"]', "known.dic": "definately\n"}, COPY),
        ({"known.dic": ""}, [*COPY, "spelling/typo"]),
        ({".gitignore": "more/\n"}, ["spelling/typo"]),
        ({"curate.toml": 'ignore = ["spelling"]'}, []),
        ({".gitignore": ""}, COPY),
    ]
    for files, expected in steps:
        write(files)
        editor.changed_on_disk(*files)
        editor.diagnostics("a.md", until=lambda found, expected=expected: codes(found) == expected)
    Path("more").rename(".more")
    editor.changed_on_disk("more")
    editor.diagnostics("a.md", until=lambda found: not found)


def test_a_save_looks_at_the_disk_again(start, write):
    editor = start({"a.md": EPOCH}, WATCHING)
    editor.open("a.md")
    write({"b.md": EPOCH})
    editor.notify("textDocument/didSave", {"textDocument": {"uri": uri("a.md")}})
    assert codes(editor.type("a.md", EPOCH)) == COPY


def test_files_are_polled_for_an_editor_that_does_not_watch(start, write):
    editor = start({"a.md": EPOCH, "more/b.md": STUB})
    editor.open("a.md")
    for files, expected in (({"more/c.md": EPOCH}, COPY), ({"more/c.md": STUB}, []), ({"more/b.md": EPOCH}, COPY)):
        write(files)
        editor.diagnostics("a.md", until=lambda found, expected=expected: codes(found) == expected)
    write({"curate.toml": 'ignore = ["duplicate"]'})
    editor.diagnostics("a.md", until=lambda found: not found)


def test_a_broken_config_is_told_once_and_recovered_from(start, write):
    editor = start({"a.md": STUB, "b.md": TYPO}, WATCHING)
    editor.open("a.md"), editor.open("b.md")
    faults = {"selct = []": "selct", "[": "curate.toml", 'ignore = ["stb"]': "stb", 'packs = ["p.toml"]': "p.toml"}
    for number, (config, word) in enumerate([*faults.items(), ("selct = []", "selct")], 1):
        for text, is_broken in ((config, True), ("", False)):
            write({"curate.toml": text})
            editor.changed_on_disk("curate.toml")
            for name in ("a.md", "b.md"):
                editor.diagnostics(name, until=lambda found, is_broken=is_broken: bool(found) != is_broken)
            editor.type("a.md", STUB)
            editor.diagnostics("b.md")
        assert len(editor.said()) == number and word in editor.said()[-1]


def test_each_file_answers_to_its_own_config_or_folder(start):
    files = {
        "one/a.md": EPOCH,
        "two/a.md": EPOCH + "\n" + STUB,
        "two/own/curate.toml": 'ignore = ["stub"]',
        "two/own/deep/a.md": EPOCH + "\n" + STUB,
    }
    editor = start(files, folders=("one", "two"))
    assert editor.open("one/a.md") == []
    assert editor.open("two/own/deep/a.md") == []
    assert set(codes(editor.open("two/a.md"))) >= {"stub/placeholder", "duplicate/exact"}
    event = {"added": [{"uri": uri("."), "name": ""}], "removed": [{"uri": uri("one"), "name": "notes"}]}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    assert codes(editor.type("one/a.md", EPOCH)) == COPY


def test_a_file_outside_any_collection_is_checked_alone(start):
    editor = start({"a.md": EPOCH + "\n" + STUB, "b.md": EPOCH}, folders=())
    assert codes(editor.open("a.md")) == ["stub/placeholder"]
    assert codes(editor.open("not/there/yet.md", STUB)) == ["stub/placeholder"]
    assert editor.open("code.py", STUB) == []
    assert editor.said() == []


def test_the_server_outlives_a_folder(start):
    editor = start({"one/a.md": STUB, "two/a.md": TYPO}, folders=("one", "two"))
    editor.open("one/a.md"), editor.hover("one/a.md", 0, 0)
    shutil.rmtree("one")
    assert codes(editor.open("two/a.md")) == ["spelling/typo"]


def test_the_home_folder_is_no_collection(start, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    assert codes(start({"b.md": EPOCH}).open("a.md", EPOCH + "\n" + STUB)) == ["stub/placeholder"]


def test_files_that_are_not_saved_yet(start):
    editor = start({"a.md": EPOCH})
    for name in ("new/folder/b.md", "untitled:Untitled-1"):
        assert codes(editor.open(name, EPOCH)) == COPY
        assert editor.open("a.md")[0]["relatedInformation"][0]["location"]["uri"] == uri(name)
        editor.close(name)
    assert editor.type("a.md", EPOCH) == []


def test_links_to_the_folder_and_to_a_note(start):
    editor = start({"real/a.md": EPOCH, "real/b.md": EPOCH}, folders=("linked",))
    Path("linked").symlink_to("real")
    Path("real/c.md").symlink_to("a.md")
    [found] = editor.open("linked/c.md")
    assert found["relatedInformation"][0]["location"]["uri"] == uri("linked/b.md")


def test_files_that_curate_passes_over(start):
    names = ["old/a.md", ".hidden.md", "code.py"]
    editor = start({"curate.toml": 'exclude = ["old/"]', "a.md": EPOCH, **dict.fromkeys(names, EPOCH + STUB)})
    assert [editor.open(name) for name in (*names, "a.md")] == [[]] * 4
    assert editor.open("old/new.md", STUB) == []
    assert editor.hover("old/a.md", 0, 0) is None
    assert editor.said() == [] and "old/a.md is not checked" in editor.said("window/logMessage")[0]


def test_grammar_and_deep_are_left_to_the_command_line(start):
    editor = start({"curate.toml": "[grammar]\nenabled = true\n[deep]\nenabled = true\n"})
    assert codes(editor.open("a.md", STUB + "\n" + EPOCH + "<!-- curate: ignore grammar -->")) == ["stub/placeholder"]
    assert editor.said() == [] and "too slow" in editor.said("window/logMessage")[0]


def test_only_the_protocol_reaches_standard_output(start):
    noisy = """if True:
        import os, sys, curate.cli.main, curate.engine.result as result
        check = result.check
        result.check = lambda each: (print("noise", flush=True), os.system("echo noise; cat"), check(each))[-1]
        curate.cli.main.main(["server"])"""
    editor = start({}, command=[sys.executable, "-c", noisy])
    assert codes(editor.open("a.md", STUB)) == ["stub/placeholder"]


def test_exit_codes(start):
    polite, abrupt, gone = start({}), start({}), start({})
    polite.request("shutdown")
    polite.notify("exit"), abrupt.notify("exit"), gone.process.stdin.close()
    assert [each.process.wait(30) for each in (polite, abrupt, gone)] == [0, 1, 1]


def test_without_the_extra(curate, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = curate("server")
    assert (result.code, result.out) == (2, "") and "curate-notes[server]" in result.err


def test_other_commands_import_none_of_it(write):
    write({"a.md": EPOCH})
    command = [sys.executable, "-X", "importtime", "-m", "curate", "check"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "curate.cli.common" in imported
    assert not any(name in imported for name in ("pygls", "lsprotocol", "curate.server"))
