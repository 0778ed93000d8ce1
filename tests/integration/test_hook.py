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
# No pack knows this term, so only the two notes together are at fault.
RIVALS = "## Glide ratio\n\n$G = d / h$\n", "## Glide ratio\n\n$G = d + h$\n"

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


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


def assert_refused_once(done, rule):
    assert done.returncode == 1, done.stdout
    assert done.stdout.count(f"error[{rule}") == 1, done.stdout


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

    def start(files):
        config = f"repos:\n  - repo: {published.as_uri()}\n    rev: v1\n    hooks: [{{id: curate}}]\n"
        stage({".pre-commit-config.yaml": config, **request.param, **files})
        run("git", "commit", "-qm", "Start")
        pre_commit("install")

    return start


def test_a_stub_is_refused_whatever_its_file_is_called(adopt, stage):
    adopt({"a.md": GOOD})
    stage({"week one/my café notes.md": STUB})
    assert_refused_once(done := commit(), "stub/")
    assert "week one/my café notes.md" in done.stdout


def test_a_new_file_is_checked_against_the_committed_ones(adopt, stage):
    adopt({"first/a.md": RIVALS[0]})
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
    adopt(pairs)
    output = pre_commit("run", "--all-files", check=False).stdout
    assert output.count("Completeness") > 1, "the list was not split"
    assert output.count("error[conflict/formula]") == len(pairs) / 2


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
    assert_passes(commit())
    stage({"new.md": STUB.replace("Dropout", "Momentum")})
    assert_refused_once(commit(), "stub/")


def test_the_projects_own_hook_installs_every_dependency():
    def names(requirements):
        return {re.match(r"[\w.-]+", each)[0] for each in requirements}

    hook = yaml.safe_load((ROOT / ".pre-commit-config.yaml").read_text())["repos"][0]["hooks"][0]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert names(hook["additional_dependencies"]) == names(project["dependencies"])
