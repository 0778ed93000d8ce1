import json
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

NOTE = "## Batch\n\nIt is an small part of the data.\n"


def test_spans_are_exact_after_maths_emoji_and_italic_letters(languagetool, check):
    line = "😀 With 𝑧 and $\\frac{a}{b}$ and `code` in the line, it is an small part."
    (finding,) = check({"a.md": f"## Other\n\nA fine sentence stands first.\n\n## Batch\n\n{line}\n"})
    assert (finding["line"], finding["expected"]) == (7, "a")
    assert (finding["column"], finding["end_column"]) == (line.index("an small") + 1, line.index("an small") + 3)


def test_terse_notes_are_left_alone(languagetool, check):
    assert check("## Batch\n\nbatch of examples , no full stop\n- a $x$ goes in\n- a `id` comes out\n") == []


def test_a_rule_can_be_turned_off(languagetool, check):
    assert check({"a.md": NOTE})
    assert check({"curate.toml": languagetool + 'disable = ["EN_A_VS_AN"]', "a.md": NOTE}) == []


def test_answers_are_cached_by_text(languagetool, write, curate):
    write({"a.md": NOTE})
    first = curate("check")
    write({"a.md": "\n" + NOTE})
    second = curate("check")
    assert ("Checking grammar" in first.err, second.err) == (True, "")
    assert "a.md:4:7" in second.out


class FailsMidway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps([{"code": "en", "longCode": "en-US"}]).encode())

    def do_POST(self):
        self.send_error(500)

    def log_message(self, *_):
        pass


def assert_stops(curate, advice):
    result = curate("check", "--grammar")
    assert (result.code, result.out) == (2, "")
    assert advice in result.err


def test_a_server_that_fails_midway(write, curate):
    pytest.importorskip("language_tool_python")
    with HTTPServer(("127.0.0.1", 0), FailsMidway) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        write({"curate.toml": f'grammar.server = "http://127.0.0.1:{server.server_port}"', "a.md": NOTE})
        assert_stops(curate, "failed")
        server.shutdown()


def test_a_server_that_is_not_there(write, curate):
    pytest.importorskip("language_tool_python")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        write({"curate.toml": f'grammar.server = "http://127.0.0.1:{silent.getsockname()[1]}"', "a.md": NOTE})
        assert_stops(curate, "cannot reach the server")


def test_no_java(write, curate, monkeypatch):
    pytest.importorskip("language_tool_python")
    monkeypatch.setenv("PATH", "")
    write({"a.md": NOTE})
    assert curate("check").code == 0
    assert_stops(curate, "install Java")


def test_a_download_is_announced_first(write, curate, monkeypatch, tmp_path):
    client = pytest.importorskip("language_tool_python.download_lt")

    def offline(_):
        raise OSError("no network")

    monkeypatch.setenv("LTP_PATH", str(tmp_path))
    monkeypatch.setattr(client, "confirm_java_compatibility", lambda *_: None)
    monkeypatch.setattr(client.ReleaseLocalLanguageTool, "download", offline)
    write({"a.md": NOTE})
    first, second = curate("check", "--grammar").err.splitlines()
    assert (first.split()[0], "cannot start LanguageTool" in second) == ("Downloading", True)


def test_no_extra(write, curate, monkeypatch):
    monkeypatch.setitem(sys.modules, "language_tool_python", None)
    write({"a.md": NOTE})
    assert_stops(curate, "curate-notes[grammar]")
