import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from models import fault

from curate.rules.registry import RULES

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
DOCS = (ROOT / "docs/ci.md").read_text()
RECIPES = re.findall(r"```yaml\n(.*?)```", DOCS, re.DOTALL)
(WEEKLY,) = (yaml.safe_load(recipe) for recipe in RECIPES if "schedule" in recipe)
SCRIPTS = Path(sys.executable).parent


def git(*arguments):
    subprocess.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.org", *arguments], check=True)


def bash(script, **variables):
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def act(given, source="", **installed):
    """Runs the action's last step as the runner would."""
    step = ACTION["runs"]["steps"][-1]
    inputs = {name: about.get("default", "") for name, about in ACTION["inputs"].items()} | given
    values = {f"inputs.{name}": value for name, value in inputs.items()}
    installed = {"curate": str(SCRIPTS / "curate"), "libraries": os.environ.get("LD_LIBRARY_PATH", "")} | installed
    values |= {f"steps.install.outputs.{name}": value for name, value in installed.items()}
    values[step["env"]["SOURCE"].strip("${} ")] = source
    variables = {name: values[expression.strip("${} ")] for name, expression in step["env"].items()}
    return bash(step["run"], GITHUB_STEP_SUMMARY="job-summary", **variables)


@pytest.fixture
def branch(write):
    """One stub on main, and another on the branch."""
    git("init", "-q", "-b", "main")
    for name, term, then in (("old", "Entropy", ("checkout", "-qb", "work")), ("new one", "Dropout", ("status", "-s"))):
        write({f"notes/{name}.md": f"## {term}\n\nTODO\n"})
        git("add", ".")
        git("commit", "-qm", name)
        git(*then)


@pytest.mark.parametrize(
    ("inputs", "code", "files"),
    [
        ({}, 1, ["new one", "old"]),
        ({"since": "main"}, 1, ["new one"]),
        ({"since": "HEAD"}, 0, []),
        ({"paths": "notes/new one.md\n\nnotes/old.md\n", "fail-on": "never"}, 0, ["new one", "old"]),
        ({"since": "HEAD", "min-completeness": "50"}, 1, []),
        ({"min-correctness": "lots"}, 2, []),
        ({"command": "other"}, 2, []),
    ],
)
def test_the_gate(branch, inputs, code, files):
    done = act(inputs)
    assert (done.returncode, re.findall(r"::error file=notes/(.*?)\.md", done.stdout)) == (code, files), done.stderr


@pytest.mark.parametrize("name", ["paths", "since", "fail-on", "command"])
def test_inputs_are_never_code(branch, name):
    assert act({name: '$(touch ran)"; touch ran; "'}).returncode == 2
    assert not Path("ran").exists()


@pytest.mark.parametrize(("before", "after"), [("", ""), ("/opt/own", ":/opt/own")])
def test_each_step_finds_the_library_of_its_python(write, tmp_path, before, after):
    programs = ["tool/bin/python", "curate/bin/python", "curate/bin/curate"]
    write(dict.fromkeys(programs, '#!/bin/sh\necho "$LD_LIBRARY_PATH"\n'))
    for name in programs:
        Path(name).chmod(0o755)
    runner = {"PYTHON": str(tmp_path / programs[0]), "RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": "outputs"}
    install = bash(ACTION["runs"]["steps"][1]["run"], LD_LIBRARY_PATH=before, **runner)
    run = act({}, **dict(line.split("=") for line in Path("outputs").read_text().splitlines()))
    assert (install.stdout + run.stdout).splitlines() == [f"{tmp_path}/tool/lib{after}"] * 3


def test_the_sarif_recipe_may_upload_from_a_private_repository():
    (recipe,) = (yaml.safe_load(recipe) for recipe in RECIPES if "upload-sarif" in recipe)
    assert recipe["permissions"] == {"actions": "read", "contents": "read", "security-events": "write"}
    *_, check, upload = recipe["jobs"]["scan"]["steps"]
    assert check["with"]["sarif-file"] == upload["with"]["sarif_file"]


def test_no_script_holds_an_expression():
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]


def test_sarif_is_written_when_the_gate_fails(branch):
    assert act({"sarif-file": "out put/notes.sarif"}).returncode == 1
    assert len(json.loads(Path("out put/notes.sarif").read_text())["runs"][0]["results"]) == 2


def test_the_report_reaches_the_job_summary(branch):
    assert act({"command": "report", "paths": "notes"}).returncode == 0
    # Without its relative links, which would lead nowhere there.
    bare, links = re.subn(r"\[(.*)\]\(\S+\)(?=:)", r"\1", Path("reports/summary.md").read_text())
    assert links and Path("job-summary").read_text() == bare


def test_the_report_ignores_the_inputs_of_the_gate(branch):
    gate = {"fail-on": "warning", "min-completeness": "90", "min-correctness": "90", "since": "main"}
    done = act({"command": "report", **gate})
    assert done.returncode == 0, done.stderr
    assert len(json.loads(Path("reports/report.json").read_text())["findings"]) == 2


def run_weekly(remote, place, monkeypatch, model=""):
    """Each job starts in a fresh clone. Folders stand in for GitHub's artifacts."""
    for name, job in WEEKLY["jobs"].items():
        monkeypatch.setenv("RUNNER_TEMP", str(place / f"{name}-temp"))
        for step in (step for step in job["steps"] if model or step.get("if") != "vars.CURATE_MODEL"):
            action, given = step.get("uses", "").partition("@")[0], step.get("with", {})
            if action == "actions/checkout":
                git("clone", "-q", *([] if given.get("fetch-depth") == 0 else ["--depth=1"]), remote, place / name)
                monkeypatch.chdir(place / name)
            elif action == "actions/upload-artifact":
                (place / given["name"]).mkdir()
                for file in [*Path(given["path"]).glob("*")] or [given["path"]]:
                    shutil.copy(file, place / given["name"])
            elif action == "actions/download-artifact":
                path = given["path"].replace("${{ runner.temp }}", os.environ["RUNNER_TEMP"])
                for artifact in place.glob(given["pattern"]):
                    shutil.copytree(artifact, path, dirs_exist_ok=True)
            else:
                done = act(given | {"model": model}) if action else bash(step["run"])
                assert done.returncode == 0, done.stderr
    return json.loads((place / "notes-report/report.json").read_text())


@pytest.fixture
def weeks(write, tmp_path, tmp_path_factory, monkeypatch):
    """Pushes each text in turn, and gives that week's report."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    remote = tmp_path_factory.mktemp("remote").as_uri()
    git("init", "-q", "--bare", "-b", "main", remote.removeprefix("file://"))
    git("init", "-q", "-b", "main")

    def run(bodies, model=""):
        for week, body in enumerate(bodies):
            monkeypatch.chdir(tmp_path)
            write({"notes/a.md": f"## Tea\n\n{body}\n", ".gitignore": "reports/\n*.json\n"})
            git("add", ".")
            git("commit", "-qm", "Edit", "--allow-empty")
            git("push", "-q", remote, "main")
            monkeypatch.setenv("SOURCE_DATE_EPOCH", str(week * 7 * 86_400))
            yield run_weekly(remote, tmp_path_factory.mktemp("week"), monkeypatch, model)

    return run


def test_the_weekly_recipe_proofreads_only_what_changed(weeks, service):
    service.faults = [fault("cold water", "hot water")]
    reports = weeks(["Leaves in cold water.", "Leaves in cold water.", "Leaves in hot water."], "m")
    seen = [(len(service.asked), len(each["findings"]), each["summary"]["proofread"]) for each in reports]
    assert seen == [(2, 1, 0), (2, 1, 0), (3, 0, 1)]


@pytest.mark.parametrize(
    ("event", "source", "code"),
    [
        ("pull_request_target", "a/fork", 2),
        ("pull_request", "", 2),
        ("workflow_run", "a/fork", 2),
        ("pull_request", "our/notes", 0),
    ],
)
def test_a_fork_is_never_proofread(branch, service, monkeypatch, event, source, code):
    monkeypatch.setenv("GITHUB_REPOSITORY", "our/notes")
    monkeypatch.setenv("GITHUB_EVENT_NAME", event)
    assert (act({"command": "proofread", "model": "m"}, source).returncode, not service.asked) == (code, bool(code))


def test_the_weekly_recipe_keeps_its_history(weeks):
    reports = list(weeks(["TODO", "Leaves in hot water.", "Leaves in hot water."]))
    assert [each["date"] for each in reports[1]["history"]] == ["1970-01-01", "1970-01-08"]
    assert (reports[1]["fixed"], reports[2]) == (["Tea (stub/placeholder)"], reports[1])
    assert bash("git log --format= --name-only origin/notes-history").stdout.split() == ["history.json"] * 2


def test_only_a_job_that_runs_no_code_of_ours_may_write():
    assert WEEKLY["permissions"] == {"contents": "read"}
    (writer,) = (job for job in WEEKLY["jobs"].values() if "permissions" in job)
    assert all(step["uses"].startswith("actions/") for step in writer["steps"] if "uses" in step)


@pytest.mark.parametrize("name", ["notes", "report"])
def test_the_projects_own_workflows_are_the_recipes(name):
    assert (ROOT / f".github/workflows/{name}.yml").read_text().replace("uses: ./", "uses: OWNER/curate@REF") in RECIPES


def test_no_action_is_from_before_node_24():
    first = {"checkout": 5, "setup-python": 6, "upload-artifact": 6, "download-artifact": 7}
    texts = [DOCS, *(file.read_text() for file in (ROOT / "action.yml", *ROOT.glob(".github/workflows/*")))]
    used = set(re.findall(r"actions/([\w-]+)@v(\d+)", "".join(texts)))
    assert {name for name, _ in used} == set(first)
    assert [(name, major) for name, major in used if int(major) < first[name]] == []


def test_the_gitlab_recipe(branch):
    (job,) = (yaml.safe_load(recipe)["notes"] for recipe in RECIPES if "codequality" in recipe)
    path = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    assert bash("\n".join(job["script"]), PATH=path, CI_MERGE_REQUEST_DIFF_BASE_SHA="main").returncode == 1
    issues = json.loads(Path(job["artifacts"]["reports"]["codequality"]).read_text())
    assert [issue["location"]["path"] for issue in issues] == ["notes/new one.md"]


def test_every_input_is_documented():
    assert [name for name in ACTION["inputs"] if f"\n| `{name}` |" not in DOCS] == []


def test_actionlint_accepts_the_workflows_and_recipes(write):
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    # As a local action, so that the recipes' inputs are checked too.
    recipes = [recipe.replace("OWNER/curate@REF", "./") for recipe in RECIPES if "runs-on" in recipe]
    assert len(recipes) == 3
    write({f".github/workflows/recipe-{number}.yml": recipe for number, recipe in enumerate(recipes)})
    shutil.copytree(ROOT / ".github", ".github", dirs_exist_ok=True)
    shutil.copy(ROOT / "action.yml", ".")
    git("init", "-q")
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_deep_input_reaches_the_command(write, deep):
    write({"curate.toml": "", "a.md": RULES["conflict/meaning"].bad})
    assert "conflict/meaning" not in act({}).stdout
    assert "conflict/meaning" in act({"deep": "true"}).stdout
