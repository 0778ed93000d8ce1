"""The built extension, in real VS Code."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from models import fault

pytestmark = pytest.mark.slow

VSIX = Path(__file__).parents[2] / "editors/vscode/dist/curate.vsix"
EPOCH = "## Epoch\n\nOne full pass over every example that the model learns from.\n"
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.autoClosingBrackets": "never",
    "files.autoSave": "afterDelay",
    "files.autoSaveDelay": 100,
    "security.workspace.trust.startupPrompt": "never",
    "curate.model": "m",
}


@pytest.fixture
def vscode(browser, write, tmp_path_factory):
    """Opens the working folder, and a file of it."""
    if not (program := os.environ.get("CURATE_TESTS_VSCODE")):
        pytest.skip("set CURATE_TESTS_VSCODE to the code-server program, and build editors/vscode")
    home = tmp_path_factory.mktemp("home")
    (home / "User").mkdir()
    (home / "User/settings.json").write_text(json.dumps(SETTINGS))
    command = [
        program,
        f"--config={home}/config.yaml",
        f"--user-data-dir={home}",
        f"--extensions-dir={home}/extensions",
    ]

    def start(files, name, is_installed=True, is_trusted=True):
        write(files)
        if is_installed:
            write({".venv/bin/curate": f'#!/bin/sh\ntouch "{home}/ran"\nexec "{sys.executable}" -P -m curate "$@"\n'})
            Path(".venv/bin/curate").chmod(0o755)
        environment = {
            **os.environ,
            "PATH": f"{Path(program).parent}:/usr/bin:/bin",
            "HOME": str(home),
            "BROWSER": "true",
        }
        subprocess.run([*command, f"--install-extension={VSIX}"], env=environment, check=True, capture_output=True)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        options = ["--auth=none", f"--bind-addr=127.0.0.1:{port}", "--disable-telemetry", "--disable-update-check"]
        options += ["--disable-workspace-trust"] * is_trusted
        server = stack.enter_context(subprocess.Popen([*command, *options], env=environment, stdout=subprocess.DEVNULL))
        stack.callback(server.terminate)
        eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        page = stack.enter_context(browser.new_context(viewport={"width": 1000, "height": 520})).new_page()
        page.set_default_timeout(60_000)
        page.route(lambda url: not url.startswith(f"http://127.0.0.1:{port}"), lambda route: route.abort())
        page.goto(f"http://127.0.0.1:{port}/?folder={Path.cwd()}")
        page.click(f".explorer-folders-view >> text={name}")
        page.click(".editor-instance .view-lines")
        page.has_run = (home / "ran").exists
        return page

    with ExitStack() as stack:
        yield start


def eventually(holds):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(OSError):
            if holds():
                return
        time.sleep(0.1)
    pytest.fail("it never came to hold")


def run(page, command):
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(f">{command}")
    page.locator(".quick-input-list .monaco-list-row", has_text=command).first.click()


def test_a_wrong_sigmoid_is_found_as_it_is_typed_and_corrected(vscode):
    page = vscode({"curves.md": "## Sigmoid\n\n"}, "curves.md")
    page.keyboard.press("Control+End")
    page.keyboard.type("$1 / (1 - e^{-x})$")
    page.wait_for_selector(".squiggly-error")
    eventually(lambda: Path("curves.md").read_text().endswith("})$"))
    run(page, "Problems: Focus on Problems View")
    page.click(".markers-panel >> text=wrong formula for sigmoid")
    run(page, "View: Focus Active Editor Group")
    page.keyboard.press("Control+.")
    page.wait_for_selector(".action-widget >> text=/Change “/")
    if picture := os.environ.get("CURATE_TESTS_SCREENSHOT"):
        page.screenshot(path=picture, clip={"x": 298, "y": 35, "width": 702, "height": 440})
    page.keyboard.press("Enter")
    eventually(lambda: Path("curves.md").read_text() == "## Sigmoid\n\n$1 / (1 + e^{-x})$")
    page.wait_for_selector(".squiggly-error", state="detached")


def test_a_duplicate_leads_to_its_other_side(vscode):
    page = vscode({"first.md": EPOCH, "second.md": EPOCH}, "second.md")
    page.wait_for_selector(".squiggly-warning")
    page.keyboard.press("F8")
    page.click(".marker-widget a.filename:has-text('first.md')")
    page.wait_for_selector(".tab.active >> text=first.md")


def test_the_commands_proofread_a_file_and_write_the_dashboard(vscode, service):
    service.faults = [fault("every example", "all the examples")]
    page = vscode({"a $(b).md": EPOCH, "private.md": "## Code\n\nIt is 4821.\n"}, "a $(b).md")
    eventually(page.has_run)
    run(page, "curate: Proofread This File")
    page.wait_for_selector(".terminal.focus")
    page.keyboard.type("y\n")
    page.wait_for_selector(".squiggly-warning")
    assert [bool(re.search("4821", text)) for text in service.notes_sent] == [False]
    run(page, "curate: Open the Dashboard")
    eventually(Path("reports/index.html").exists)


def test_a_missing_program_is_named_with_how_to_install_it(vscode):
    page = vscode({"a.md": EPOCH}, "a.md", is_installed=False)
    assert "pipx install" in page.inner_text(".notification-list-item:has-text('curate was not found')")


def test_nothing_is_run_from_a_workspace_that_is_not_trusted(vscode):
    page = vscode({"a.md": "## Epoch\n\ntbd\n"}, "a.md", is_trusted=False)
    page.wait_for_selector(".statusbar >> text=Restricted Mode")
    page.keyboard.press("F1")
    page.locator(".quick-input-box input").fill(">curate: Open the Dashboard")
    page.wait_for_timeout(2000)
    assert (page.locator(".quick-input-list >> text=curate: Open").count(), page.has_run()) == (0, False)
