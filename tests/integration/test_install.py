"""The package as users get it: built and installed elsewhere."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def run(*command, cwd=None, check=True):
    return subprocess.run(command, cwd=cwd, check=check, capture_output=True, text=True)


def test_a_wheel_built_from_a_git_url_does_the_same_job(published, tmp_path, write, curate):
    pip = [sys.executable, "-m", "pip", "-q"]
    run(*pip, "wheel", "--no-deps", "-w", tmp_path / ".wheels", f"git+{published.as_uri()}")
    run(*pip, "install", "--no-deps", "--target", tmp_path / ".site", *(tmp_path / ".wheels").glob("*.whl"))
    shutil.copytree(ROOT / "notes", "notes")
    program = "import sys; sys.path.insert(0, '.site'); import curate; "
    program += "assert '.site' in curate.__file__; import curate.__main__"
    assert run(sys.executable, "-c", program, "check", "notes", check=False).stdout == curate("check", "notes").out
    assert "Wrote reports/index.html" in run(sys.executable, "-c", program, "report", "notes").stdout
