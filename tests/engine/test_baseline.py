from pathlib import Path

import pytest

STUB = "## Epoch\n\ntbd\n\n"
OTHER = "## Batch\n\ntodo\n\n"
CARD = "## Stride\n\nHow far a filter moves at each step.\n\n"
BASELINE = Path("curate-baseline.jsonl")


@pytest.fixture(params=[{}, {"curate.toml": ""}], ids=["no config", "config"])
def accept(request, write, curate):
    def record(files):
        write(request.param | files)
        assert curate("check", "--fail-on", "warning").code == 1
        assert curate("baseline").code == 0

    return record


def places(findings):
    return [(each["path"], each["line"]) for each in findings]


def test_a_finding_stays_accepted_when_it_moves(accept, check, curate):
    accept({"a.md": STUB})
    assert check({"a.md": CARD + STUB}) == []
    Path("a.md").unlink()
    assert check({"new folder/b.md": STUB}) == []
    assert curate("check", "new folder/b.md").code == 0
    assert "1 earlier finding accepted" in curate("check").out
    assert len(check({}, "--no-baseline")) == 1


def test_a_second_copy_is_new_and_is_the_one_blamed(accept, check):
    accept({"m.md": STUB})
    assert places(check({"a.md": STUB}, "--select", "stub")) == [("a.md", 3)]
    assert places(check({}, "a.md", "--select", "stub")) == [("a.md", 3)]
    assert check({}, "m.md", "--select", "stub") == []


def test_a_group_of_copies_may_shrink_or_be_renamed_but_not_grow(accept, check):
    accept({"a.md": CARD, "b.md": CARD, "c.md": CARD})
    Path("c.md").rename("0.md")
    assert check({}) == []
    assert [each["rule"] for each in check({"d.md": CARD})] == ["duplicate/exact"]
    Path("d.md").unlink()
    Path("a.md").unlink()
    assert check({}) == []


def test_pruning_drops_what_is_fixed_and_accepts_nothing(accept, check, curate, write):
    accept({"a.md": STUB + OTHER})
    write({"a.md": STUB + "## Loss\n\ntbd\n"})
    curate("baseline", "--prune")
    assert len(BASELINE.read_text().splitlines()) == 2
    assert [each["term"] for each in check({})] == ["Loss"]


def test_the_file_is_sorted_versioned_and_read_from_any_folder(accept, curate, monkeypatch):
    accept({"b/b.md": STUB, "a.md": OTHER})
    header, *rows = BASELINE.read_text().splitlines()
    assert (header, rows) == ('{"version":1}', sorted(rows))
    BASELINE.write_bytes(b"\xef\xbb\xbf" + BASELINE.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.chdir("b")
    assert curate("check").code == 0


def test_a_version_1_file_is_accepted(check):
    row = '["a.md","stub/placeholder","Epoch","59a160ee8a18618e"]\n'
    assert check({"a.md": STUB, BASELINE: '{"version":1}\n' + row}) == []


def test_rows_of_an_unreadable_file_are_kept(accept, curate, write):
    accept({"a.md": STUB})
    before = BASELINE.read_text()
    write({"a.md": bytes(range(9)) * 50})
    assert curate("baseline").code == 2
    assert BASELINE.read_text() == before


@pytest.mark.parametrize(
    ("text", "cause"), [("<<<<<<< HEAD\n", "merge conflict"), ('{"version":2}\n', "newer"), ("[1]", "not a baseline")]
)
@pytest.mark.parametrize("command", ["check", "baseline"])
def test_a_damaged_file_is_named_and_kept(text, cause, command, write, curate):
    write({"a.md": STUB, BASELINE: text})
    result = curate(command)
    assert (result.code, cause in result.err, BASELINE.read_text()) == (2, True, text)


def test_since_reports_only_what_the_branch_added(git, check):
    git.commit({"a.md": STUB})
    git("checkout", "-qb", "work")
    git("mv", "a.md", "b.md")
    git.commit({"c.md": OTHER})
    git("checkout", "-q", "main")
    git.commit({"a.md": CARD})
    git("checkout", "-q", "work")
    assert places(check({"d.md": STUB.replace("Epoch", "Loss")}, "--since", "main")) == [("c.md", 3), ("d.md", 3)]


def test_since_explains_a_shallow_clone_and_a_wrong_name(git, curate, monkeypatch):
    git.commit({"a.md": STUB})
    git.commit({"b.md": OTHER})
    assert "check the name" in curate("check", "--since", "nowhere").err
    git("clone", "-q", "--depth=1", Path.cwd().as_uri(), ".shallow")
    monkeypatch.chdir(".shallow")
    result = curate("check", "--since", "HEAD~1")
    assert (result.code, "shallow" in result.err) == (2, True)
