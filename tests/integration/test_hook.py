"""The hook, run by the real pre-commit in temporary repositories."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
GOOD = "## Recall\n\nTP / (TP + FN)\n"
OTHER = "## Epoch\n\nOne full pass over the training data.\n"
STUB = "## Dropout\n\nTODO\n"
TYPO = "## Batch\n\nWe recieve a small part of the data.\n"
SECOND_TYPO = "## Fold\n\nA part that we keep seperate from the rest.\n"
# No pack knows this term, so only the two notes together are at fault.
RIVALS = "## Glide ratio\n\n$G = d / h$\n", "## Glide ratio\n\n$G = d + h$\n"
STRICT = "{id: curate, args: [--fail-on, warning, --all]}"

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")]


def run(*command, check=True):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    assert not (check and done.returncode), done.stdout
    return done


def pre_commit(*arguments, check=True):
    return run(sys.executable, "-m", "pre_commit", *arguments, check=check)


def commit():
    return run("git", "commit", "-qm", "Edit", check=False)


def assert_passes(done):
    assert done.returncode == 0, done.stdout
    assert re.search(r"curate\.+Passed", done.stdout), done.stdout


def said(done):
    """The output, without the lines that pre-commit adds."""
    return re.sub(
        r"(?m)^(\[(INFO|WARNING)\]|curate( fix)?\.{3}|- (hook id|duration|exit code):).*", "", done.stdout
    ).strip()


def assert_silent(done):
    assert_passes(done)
    assert said(done) == ""


def assert_warns_of(done, *words):
    assert re.findall(r"warning\[spelling/typo\] “(\w+)”", done.stdout) == list(words), done.stdout


def assert_refused_once(done, rule):
    assert done.returncode == 1, done.stdout
    assert done.stdout.count(f"[{rule}") == 1, done.stdout


@pytest.fixture
def stage(write, monkeypatch, tmp_path_factory):
    """Stages files in a new repository. All of them share one hook environment."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.getbasetemp() / "pre-commit"))
    run("git", "init", "-q")
    run("git", "config", "user.name", "Test")
    run("git", "config", "user.email", "test@example.invalid")

    def stage_files(files):
        write(files)
        run("git", "add", ".")

    return stage_files


@pytest.fixture(params=[{}, {"curate.toml": ""}], ids=["no config", "config"])
def adopt(request, stage, published):
    """Commits some files unchecked, then installs the hook."""

    def start(files, hooks="{id: curate}"):
        config = f"repos:\n  - repo: {published.as_uri()}\n    rev: v1\n    hooks: [{hooks}]\n"
        stage({".pre-commit-config.yaml": config, **request.param, **files})
        run("git", "commit", "-qm", "Start")
        pre_commit("install")

    return start


def test_a_stub_is_refused_whatever_its_file_is_called(adopt, stage):
    adopt({"a.md": GOOD})
    stage({"week one/my café notes.md": STUB})
    assert_refused_once(done := commit(), "stub/")
    assert "week one/my café notes.md" in done.stdout


def test_a_suffix_that_the_config_adds_is_checked(adopt, stage):
    adopt({"curate.toml": 'formats = { "*.notes" = "markdown" }', "a.md": GOOD})
    stage({"b.notes": STUB})
    result = commit()
    assert (result.returncode, "b.notes" in result.stdout) == (1, True)


def test_a_commit_of_a_broken_config_alone_is_refused(adopt, stage):
    adopt({"a.md": GOOD})
    stage({"curate.toml": "fail-on = ["})
    result = commit()
    assert (result.returncode, "curate.toml" in result.stdout) == (1, True)


def test_a_new_file_is_checked_against_the_committed_ones(adopt, stage):
    adopt({"first/a.md": RIVALS[0]}, STRICT)
    stage({"second/b.md": RIVALS[1]})
    assert_refused_once(commit(), "conflict/formula")


def test_only_all_files_is_stopped_by_faults_elsewhere(adopt, stage):
    adopt({"old.md": STUB})
    stage({"new note.md": GOOD})
    assert_passes(commit())
    assert_refused_once(pre_commit("run", "--all-files", check=False), "stub/")


def test_a_partly_staged_file_is_judged_by_its_staged_part(adopt, stage, write):
    adopt({})
    stage({"a.md": GOOD})
    write({"a.md": f"{GOOD}\n{STUB}"})
    assert_passes(commit())
    stage({})
    write({"a.md": GOOD})
    assert_refused_once(commit(), "stub/")


def test_renamed_and_deleted_files_leave_nothing_behind(adopt, stage):
    adopt({"a.md": RIVALS[0], "b.md": OTHER, "c.md": STUB})
    run("git", "mv", "b.md", "b moved.md")
    run("git", "rm", "a.md")
    stage({"rewritten.md": RIVALS[1]})
    assert_passes(commit())
    run("git", "rm", "c.md")
    assert commit().returncode == 0


def test_a_baselined_file_may_be_renamed_but_not_copied(adopt, stage, curate):
    adopt({"old.md": STUB})
    curate("baseline")
    run("git", "mv", "old.md", "moved.md")
    stage({})
    assert_passes(commit())
    stage({"copy.md": STUB})
    assert_refused_once(commit(), "stub/")


def test_a_finding_that_spans_batches_is_printed_once(adopt):
    # Long names fill a command line with few files.
    folder = "/".join(["x" * 200] * 4)
    pairs = {
        f"{folder}/{number}-{side}.md": text.replace("Glide ratio", f"Glide ratio {number}")
        for number in range(100)
        for side, text in enumerate(RIVALS)
    }
    adopt(pairs, STRICT)
    output = pre_commit("run", "--all-files", check=False).stdout
    counts = list(map(int, re.findall(r"The gate fails: (\d+) warning", output)))
    assert len(counts) > 1, "the list was not split"
    assert (sum(counts), "No problems" in output) == (len(pairs) / 2, False)
    assert output.count("warning[conflict/formula]") == len(pairs) / 2


def test_a_batch_with_nothing_of_its_own_says_nothing(adopt):
    folder = "/".join(["x" * 200] * 4)
    clean = {f"{folder}/{number}.md": f"## Step {number}\n\nTurn dial {number} left.\n" for number in range(400)}
    adopt({"a.md": RIVALS[0], **clean, "z.md": RIVALS[1]}, STRICT)
    assert_refused_once(done := pre_commit("run", "--all-files", check=False), "conflict/formula")
    assert done.stdout.count("The gate fails") == 1
    assert said(done).endswith("Found 1 warning.\nThe gate fails: 1 warning (fail-on is warning).")


def test_a_commit_that_passes_shows_each_warning_once(adopt, stage, write):
    adopt({})
    stage({"a.md": GOOD})
    assert_silent(commit())
    stage({"a.md": f"{GOOD}\n{TYPO}"})
    assert_passes(done := commit())
    assert_warns_of(done, "recieve")
    stage({"a.md": f"{OTHER}\n{GOOD}\n{TYPO}"})
    assert_silent(pre_commit("run"))
    assert_silent(commit())
    write({"a.md": f"{SECOND_TYPO}\n{TYPO}"})
    assert_warns_of(run("git", "commit", "-qam", "Edit"), "seperate")
    assert_passes(done := pre_commit("run", "--all-files"))
    assert_warns_of(done, "seperate", "recieve")
    stage({"b.md": GOOD})
    assert_warns_of(pre_commit("run", "--all-files"), "seperate", "recieve")


def test_a_warning_stays_old_when_it_moves(adopt, stage):
    adopt({"a.md": TYPO, "b.md": f"{GOOD}\n{SECOND_TYPO}", "c.md": OTHER})
    run("git", "mv", "a.md", "moved.md")
    stage({"b.md": GOOD, "c.md": f"{OTHER}\n{SECOND_TYPO}"})
    assert_silent(commit())


def test_an_old_warning_about_two_files_is_not_repeated(adopt, stage):
    adopt({"a.md": OTHER, "b.md": OTHER.replace("full", "complete")})
    assert "warning[duplicate/" in pre_commit("run", "--all-files").stdout
    stage({"a.md": f"{GOOD}\n{OTHER}"})
    assert_silent(commit())


def test_the_warnings_of_a_draft_are_new_when_it_is_done(adopt, stage):
    adopt({"a.md": f"---\nstatus: draft\n---\n{TYPO}"})
    stage({"a.md": TYPO})
    assert_warns_of(commit(), "recieve")


def test_a_baselined_warning_is_not_shown(adopt, stage, curate):
    adopt({})
    stage({"a.md": TYPO})
    curate("baseline")
    stage({})
    assert_silent(commit())


def test_the_first_commit_shows_its_warnings(stage, curate):
    stage({"a.md": TYPO})
    result = curate("check", "--tracked", "a.md")
    assert (result.code, result.err, "“recieve”" in result.out) == (0, "", True)


def test_an_old_error_in_an_edited_file_still_fails(adopt, stage):
    adopt({"a.md": f"{STUB}\n{TYPO}"})
    stage({"a.md": f"{GOOD}\n{STUB}\n{TYPO}"})
    assert_refused_once(done := commit(), "stub/")
    assert_warns_of(done)


def test_an_old_warning_that_fails_the_gate_is_shown(adopt, stage):
    adopt({"a.md": TYPO}, "{id: curate, args: [--fail-on, warning]}")
    stage({"a.md": f"{GOOD}\n{TYPO}"})
    assert_warns_of(done := commit(), "recieve")
    assert done.returncode == 1


def test_old_trouble_with_a_file_is_not_repeated(adopt, stage):
    adopt({"broken.apkg": b"not a deck"})
    cafe = "## Café\n\nA place that serves coffee.\n"
    stage({"a.md": cafe.encode("cp1252")})
    assert "a.md is not UTF-8" in commit().stdout
    stage({"a.md": f"{cafe}\n{GOOD}".encode("cp1252")})
    assert_silent(commit())
    assert "broken.apkg" in pre_commit("run", "--files", "a.md").stdout
    stage({"broken.apkg": b"still not a deck"})
    done = commit()
    assert (done.returncode, "error: broken.apkg" in done.stdout) == (1, True)


def test_nothing_is_printed_on_a_terminal_either(adopt, stage):
    adopt({})
    stage({"a.md": GOOD})
    # With colour, pre-commit gives the hook a terminal.
    assert "- duration" in pre_commit("run", "--color=always").stdout.splitlines()[-1]


def test_untracked_notes_do_not_stop_a_commit(adopt, stage, write, curate):
    adopt({}, STRICT)
    stage({"a.md": GOOD, "sub/b.md": RIVALS[0]})
    write({"copy.md": GOOD, "sub/rival.md": RIVALS[1], "scratch/copy.md": GOOD})
    assert_silent(commit())
    assert curate("check", "--fail-on", "warning").code == 1
    assert_refused_once(pre_commit("run", "--files", "copy.md", check=False), "duplicate/exact")


def test_a_staged_note_that_a_commit_leaves_out_does_not_stop_it(adopt, stage):
    adopt({}, STRICT)
    stage({"a.md": GOOD, "copy.md": GOOD})
    assert_silent(run("git", "commit", "-qm", "Edit", "a.md"))
    assert_refused_once(commit(), "duplicate/exact")


def test_the_hook_works_in_a_second_work_tree(adopt, stage, write, monkeypatch, tmp_path_factory):
    adopt({"sub/a.md": TYPO})
    run("git", "worktree", "add", "-q", other := tmp_path_factory.mktemp("other"))
    monkeypatch.chdir(other)
    stage({"sub/a.md": f"{GOOD}\n{TYPO}\n{SECOND_TYPO}"})
    write({"sub/copy.md": GOOD})
    assert_passes(done := commit())
    assert_warns_of(done, "seperate")


@pytest.mark.parametrize("arguments", ["[]", "[--format, concise, --ignore=link]"])
def test_a_name_may_start_with_a_dash(arguments, adopt, stage):
    adopt({}, f"{{id: curate-fix}}, {{id: curate, args: {arguments}}}")
    stage({"-inbox.md": STUB, "--info.md": GOOD, "-old/-h.md": OTHER})
    assert_refused_once(done := commit(), "stub/")
    assert re.search(r"curate fix\.+Passed", done.stdout) and "-inbox.md:3:1" in done.stdout


def test_the_fixing_hook_holds_each_file_to_its_own_config(adopt, stage, write):
    adopt({"notes/curate.toml": 'words = ["recieve"]\n'}, "{id: curate-fix}")
    stage({"notes/a.md": TYPO, "b.md": SECOND_TYPO})
    write({"untracked.md": SECOND_TYPO})
    assert commit().returncode == 1
    texts = [Path(name).read_text() for name in ("notes/a.md", "b.md", "untracked.md")]
    assert texts == [TYPO, SECOND_TYPO.replace("seperate", "separate"), SECOND_TYPO]


def test_a_config_in_a_subfolder_holds_when_other_files_are_committed_too(adopt, stage):
    adopt({"notes/curate.toml": 'ignore = ["stub"]\n'})
    stage({"notes/a.md": STUB, "b.md": GOOD})
    assert_passes(commit())
    stage({"notes/c.md": OTHER, "d.md": STUB.replace("Dropout", "Momentum")})
    assert_refused_once(commit(), "stub/")


@pytest.mark.parametrize("is_local", [True, False])
def test_the_entry_that_init_writes_works(is_local, stage, published, curate, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setattr("curate.cli.hook.installed_source", lambda: None)
    stage({"old.md": STUB})
    curate("init", *([] if is_local else ["--repo", published.as_uri(), "--rev", "v1"]))
    curate("baseline")
    pre_commit("install")
    stage({})
    assert_silent(commit())
    stage({"typo.md": TYPO})
    assert_warns_of(commit(), "recieve")
    stage({"new.md": STUB.replace("Dropout", "Momentum")})
    assert_refused_once(commit(), "stub/")


def test_the_projects_own_hook_installs_every_dependency():
    def names(requirements):
        return {re.match(r"[\w.-]+", each)[0] for each in requirements}

    hook = yaml.safe_load((ROOT / ".pre-commit-config.yaml").read_text())["repos"][0]["hooks"][0]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert names(hook["additional_dependencies"]) == names(project["dependencies"])
