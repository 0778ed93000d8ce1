"""The package as users get it: built and installed elsewhere."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions, packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")]


def run(*command, cwd=None, check=True):
    return subprocess.run(command, cwd=cwd, check=check, capture_output=True, text=True)


def test_a_wheel_built_from_a_git_url_does_the_same_job(published, tmp_path, write, curate):
    pip = [sys.executable, "-m", "pip", "-q"]
    run(*pip, "wheel", "--no-deps", "-w", tmp_path / ".wheels", f"git+{published.as_uri()}")
    run(*pip, "install", "--no-deps", "--target", tmp_path / ".site", *(tmp_path / ".wheels").glob("*.whl"))
    (installed,) = distributions(path=[str(tmp_path / ".site")])
    assert installed.metadata["License-Expression"] == "MIT AND LicenseRef-WordNet"
    assert all(name in installed.read_text("licenses/CREDITS.md") for name in ("WordNet", "SCOWL", "SUBTLEX"))
    shutil.copytree(ROOT / "notes", "notes")
    program = "import sys; sys.path.insert(0, '.site'); import curate; "
    program += "assert '.site' in curate.__file__; import curate.__main__"
    assert run(sys.executable, "-c", program, "check", "notes", check=False).stdout == curate("check", "notes").out
    assert "Wrote reports/index.html" in run(sys.executable, "-c", program, "report", "notes").stdout


def test_every_library_that_is_imported_is_declared():
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    optional = (each for name in ("deep", "grammar", "mcp", "proofread", "server") for each in extras[name])
    declared = set(map(plain, [*project["dependencies"], *optional]))
    nodes = [node for file in ROOT.glob("curate/**/*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imported = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"curate"}
    owners = packages_distributions()
    assert {name for name in imported if declared.isdisjoint(map(plain, owners.get(name, [name])))} == set()


def test_a_library_whose_files_are_read_by_name_has_an_upper_bound():
    sources = "".join(file.read_text() for file in ROOT.glob("curate/**/*.py"))
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    bounded = {re.match(r"[\w-]+", each)[0] for each in dependencies if "<" in each}
    assert set() < set(re.findall(r'folder_of\("(\w+)"\) /', sources)) <= bounded
