import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A git repository that holds the working tree's package."""
    folder = tmp_path_factory.mktemp("published")
    for name in ("curate", "schema"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "CREDITS.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Publish"], ["tag", "v1"]):
        subprocess.run([*GIT, *command], cwd=folder, check=True)
    return folder
