import json
import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import is_hypothesis_test, settings
from models import Service, answered, is_exam, requests_in, write_replies

from curate.cli.main import main

# A contained bug would pass for a formula that is unchecked, or a rule that is quiet. Subprocesses inherit this.
os.environ["CURATE_TRACEBACK"] = "1"
# A shell's background job ignores the interrupt, and would pass that on to the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")

SLOW_FIXTURES = {"browser", "deep", "languagetool", "published", "shared", "start"}


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path_factory, monkeypatch):
    # Models are downloaded once, not for each run.
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME") or str(Path.home() / ".cache/huggingface"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))
    # No test may reach a real model with the developer's key.
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into a fresh working folder."""
    monkeypatch.chdir(tmp_path)

    def write_files(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write_files


@pytest.fixture
def curate(capsys):
    def run(*arguments):
        code = main(arguments)
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def check(write, curate):
    """The errors and warnings on some files, or on one Markdown note."""

    def findings(files, *arguments, info=False):
        write({"note.md": files} if isinstance(files, str) else files)
        result = curate("check", "--format", "json", "--no-cache", *arguments)
        assert result.code in (0, 1), result.err
        return [finding for finding in result.json["findings"] if info or finding["severity"] != "info"]

    return findings


@pytest.fixture
def git(write):
    """Makes the working folder a repository. `git.commit` writes files and commits everything."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def run(*arguments):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def commit(files):
        write(files)
        run("add", "-A")
        run("commit", "-qm", "Edit the notes")

    run("init", "-qb", "main")
    run.commit = commit
    return run


@pytest.fixture
def proofread(write, curate, tmp_path_factory):
    """Proofreads through batch files, as a model that passes the exam and reports the faults. `sent` has the passages.

    `reply` gives the whole reply to a passage instead, and `meanwhile` files that change before the replies come.
    """

    def run(files, *faults, paths=(), agrees=None, reply=None, meanwhile=()):
        write({"a.md": files} if isinstance(files, str) else files)
        asked, replies = (str(tmp_path_factory.mktemp("batch") / name) for name in ("in.jsonl", "out.jsonl"))
        written = curate("proofread", *paths, "--model", "m", "--requests", asked)
        assert written.code == 0, written.err
        texts = requests_in(asked)
        run.sent = [text for text in texts.values() if not is_exam(text)]
        bodies = {
            key: reply if reply and not is_exam(text) else answered(text, faults, agrees) for key, text in texts.items()
        }
        write_replies(replies, bodies)
        write(dict(meanwhile))
        return curate("proofread", *paths, "--model", "m", "--responses", replies)

    return run


@pytest.fixture
def service(write, monkeypatch):
    with Service() as running:
        monkeypatch.setenv("OPENAI_BASE_URL", running.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared test data is not beside this checkout")
    return folder


@pytest.fixture
def languagetool(write):
    """Turns grammar on in the working folder, against the real engine."""
    server = os.environ.get("CURATE_TESTS_LANGUAGETOOL")
    if not server:
        pytest.skip("set CURATE_TESTS_LANGUAGETOOL to the address of a LanguageTool server")
    pytest.importorskip("language_tool_python")
    config = f'[grammar]\nenabled = true\nserver = "{server}"\n'
    write({"curate.toml": config})
    return config


@pytest.fixture
def deep(write):
    """Turns `--deep` on in the working folder, with the real models."""
    if not os.environ.get("CURATE_TESTS_DEEP"):
        pytest.skip("install the deep extra and set CURATE_TESTS_DEEP=1; the models are a download of about 1 GB")
    write({"curate.toml": "[deep]\nenabled = true\n"})


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Property tests are slow, and so are those that drive another program."""
    for item in items:
        is_property = is_hypothesis_test(getattr(item, "obj", None))
        if is_property or not SLOW_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CURATE_TESTS_MAY_SKIP") == "0":
        report.outcome, report.longrepr = "failed", f"no test may skip here: {report.longrepr}"
    return report
