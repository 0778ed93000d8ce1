"""Fetching a model for `--deep`, with the real library and a small hub of our own."""

import json
import os
import subprocess
import sys
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from curate.config import Deep

OLD, MAIN = "a" * 40, "b" * 40
FILES = ["config.json", "model-1-of-2.safetensors", "model-2-of-2.safetensors", "tokenizer.json"]
SCRIPT = """
import os, sys
from curate.engine.run.models import CurateError, _downloaded
try:
    folder = _downloaded(sys.argv[1], lambda _: None)
    print(os.path.basename(folder), *sorted(os.listdir(folder)))
except CurateError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    """Each file holds its own name. The connection drops in the middle of the one that is `broken`."""

    def do_HEAD(self):
        self.server.asked.append(self.path)
        name = self.path.rpartition("/")[2]
        if "/tree/" in self.path:
            body = json.dumps([{"type": "file", "path": each, "size": len(each), "oid": each} for each in FILES])
        else:
            body = json.dumps({"id": "mill/quern", "sha": MAIN}) if "/api/" in self.path else name
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", sha1(body.encode()).hexdigest())
        self.send_header("X-Repo-Commit", OLD if OLD in self.path else MAIN)
        self.end_headers()
        return b"" if name == self.server.broken else body.encode()

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(deep):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.broken, server.asked = None, []
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def fetched(hub, name):
    own = {"HF_HOME": str(Path("models").resolve()), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
    command, environment = [sys.executable, "-c", SCRIPT, name], os.environ | own | {"NO_PROXY": "127.0.0.1"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("broken", ["tokenizer.json", "model-2-of-2.safetensors"])
def test_a_download_that_broke_off_is_named_and_then_finished(hub, broken):
    hub.broken = broken
    assert "could not be downloaded" in fetched(hub, "mill/quern")
    hub.broken, hub.asked = None, []
    assert fetched(hub, "mill/quern").split() == [MAIN, *FILES]
    assert {path.rpartition("/")[2] for path in hub.asked if "/resolve/" in path} == {broken}


@pytest.mark.parametrize(("name", "commit"), [("mill/quern", MAIN), (f"mill/quern@{OLD}", OLD)])
def test_a_revision_is_fetched_once_and_then_needs_no_network(hub, name, commit):
    assert fetched(hub, name).split() == [commit, *FILES]
    hub.asked = []
    assert (fetched(hub, name).split(), hub.asked) == ([commit, *FILES], [])


def test_the_default_models_are_pinned_to_commits():
    assert [len(name.partition("@")[2]) for name in (Deep().embedding, Deep().entailment)] == [40, 40]
