"""The package as users get it: built, installed elsewhere, and run by the real pre-commit."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
GOOD = "## Recall\n\nTP / (TP + FN)\n"

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def run(*command, cwd=None, check=True):
    return subprocess.run(command, cwd=cwd, check=check, capture_output=True, text=True)


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A git repository that holds the working tree's package."""
    folder = tmp_path_factory.mktemp("published")
    for name in ("curate", "schema"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Publish"], ["tag", "v1"]):
        run(*GIT, *command, cwd=folder)
    return folder


def test_a_wheel_built_from_a_git_url_does_the_same_job(published, tmp_path, write, curate):
    pip = [sys.executable, "-m", "pip", "-q"]
    run(*pip, "wheel", "--no-deps", "-w", tmp_path / ".wheels", f"git+{published.as_uri()}")
    run(*pip, "install", "--no-deps", "--target", tmp_path / ".site", *(tmp_path / ".wheels").glob("*.whl"))
    shutil.copytree(ROOT / "notes", "notes")
    program = "import sys; sys.path.insert(0, '.site'); import curate; "
    program += "assert '.site' in curate.__file__; import curate.__main__"
    assert run(sys.executable, "-c", program, "check", "notes", check=False).stdout == curate("check", "notes").out
    assert "Wrote reports/index.html" in run(sys.executable, "-c", program, "report", "notes").stdout


def test_the_hook_checks_a_new_file_against_the_committed_ones(published, write):
    config = f"repos:\n  - repo: {published.as_uri()}\n    rev: v1\n    hooks: [{{id: curate}}]\n"
    write({".pre-commit-config.yaml": config, "a.md": GOOD})
    run(*GIT, "init", "-q")
    run(sys.executable, "-m", "pre_commit", "install")
    run(*GIT, "add", ".")
    run(*GIT, "commit", "-m", "Add a clean note")
    write({"b.md": "## Recall\n\nTP / (TP - FN)\n"})
    run(*GIT, "add", ".")
    refused = run(*GIT, "commit", "-m", "Add a wrong note", check=False)
    assert refused.returncode == 1
    assert "conflict/formula" in refused.stderr
