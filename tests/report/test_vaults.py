"""The report's files serve in Obsidian, VS Code and GitHub, and stay fresh."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pages import EPOCH

VAULT = {".obsidian/app.json": "{}"}
STUBS = "# Mills\n\n## Mill race: `fast` (old)\n\ntbd\n\n## Leat\n\ntbd\n"


def links():
    return re.findall(r"\]\((\S+?)\)", Path("reports/summary.md").read_text("utf-8"))


def test_the_summary_links_to_each_note_and_heading(write, curate):
    twice = "---\ntitle: Leat\n---\n## Leat\n\nA channel.\n\n```\n# Leat\n```\n\n## Leat\n\ntbd\n"
    write({"my (old) notes/é.md": STUBS, "b.md": twice, "c.tsv": "Weir\tA low dam\nQuern\ttbd\n"})
    curate("report")
    page = "../my%20%28old%29%20notes/%C3%A9.md"
    assert sorted(links()) == ["../b.md#leat-1", "../c.tsv#L2", f"{page}#leat", f"{page}#mill-race-fast-old"]


def test_a_vault_gets_a_second_link_where_obsidian_differs(write, curate):
    write({**VAULT, "a.md": STUBS})
    curate("report")
    assert links() == ["../a.md#mill-race-fast-old", "../a.md#Mill%20race%20%60fast%60%20%28old%29", "../a.md#leat"]


def test_our_own_links_block_no_fix_and_are_no_notes(write, curate):
    write({**VAULT, "a.md": "## The wheel that is definately the largest\n\nIt turns the stones of the mill.\n"})
    before = curate("entries", "--format", "json").out
    curate("report")
    assert (
        "definately" in links()[0]
        and curate("entries", "--format", "json").json["entries"] == json.loads(before)["entries"]
    )
    curate("fix")
    assert "definitely" in Path("a.md").read_text()


def test_the_dashboard_opens_a_note_in_its_vault(dashboard):
    page = dashboard({"My vault/.obsidian/app.json": "{}", "My vault/q&a/a.md": "# Mills\n\n## Mill race\n\ntbd\n"})
    assert (
        page.get_attribute("#next a.source", "href")
        == "obsidian://open?vault=My%20vault&file=q%26a%2Fa.md%23Mill%20race"
    )


def test_outside_a_vault_obsidian_is_given_the_path(dashboard):
    page = dashboard({"a b.md": STUBS})
    page.select_option("#editor", "obsidian")
    page.fill("#root", "C:\\notes")
    assert page.get_attribute("#next a.source", "href") == "obsidian://open?path=C%3A%2Fnotes%2Fa%20b.md"


@pytest.mark.skipif(sys.platform == "win32", reason="it is stopped by a signal")
@pytest.mark.slow
def test_a_watch_follows_saves_and_records_none(write):
    def soon(holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    write({**VAULT, "curate.toml": "", "a.md": EPOCH})
    command, summary = [sys.executable, "-m", "curate", "report", "--watch"], Path("reports/summary.md")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watch:
        try:
            next(line for line in watch.stdout if line.startswith("Watching"))
            history = Path("reports/history.json").read_bytes()
            write({"new/b.md": "## Leat\n\ntbd\n"})
            soon(lambda: "1 new, 0 fixed" in summary.read_text() and "Leat" in Path("reports/index.html").read_text())
            write({"curate.toml": "["})
            next(line for line in watch.stdout if line.startswith("error: curate.toml"))
            write({"curate.toml": "", "new/b.md": "## Leat\n\nA channel that feeds a mill.\n"})
            soon(lambda: "Leat" not in summary.read_text() and "feeds a mill" in Path("reports/index.html").read_text())
            # Neither its own files nor the app's wake it.
            written = summary.stat().st_mtime_ns
            write({".obsidian/workspace.json": "{}"})
            time.sleep(1)
            assert (summary.stat().st_mtime_ns, Path("reports/history.json").read_bytes()) == (written, history)
        finally:
            watch.send_signal(signal.SIGINT)
        assert "Traceback" not in watch.stdout.read()
