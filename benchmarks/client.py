"""An editor's side of the protocol, for timing and testing `curate server`. It shares no code with the server."""

import json
import queue
import re
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path

COMMAND = (sys.executable, "-P", "-m", "curate", "server", "--stdio")
_PATIENCE = 30
_REPLIES = {"workspace/applyEdit": {"applied": True}}
_USUAL = {"textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}}


def uri(name):
    return name if name.startswith(("untitled:", "git:")) else Path(name).absolute().as_uri()


class Client:
    """Files are named from the working folder, though the server starts elsewhere. `heard` has all that it said."""

    def __init__(self, folders, capabilities=None, command=COMMAND, is_started=True):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path.cwd().anchor)
        self.heard, self.texts, self.versions = [], {}, {}
        self._numbers, self._inbox = count(1), queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        if is_started:
            self.initialize(folders, _USUAL | (capabilities or {}))

    def initialize(self, folders, capabilities):
        named = [{"uri": uri(str(folder)), "name": "notes"} for folder in folders]
        start = {"processId": None, "rootUri": None, "workspaceFolders": named, "capabilities": capabilities}
        self.capabilities = self.request("initialize", start)["capabilities"]
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def notify(self, method, params=None):
        self._send({"method": method, "params": params})

    def request(self, method, params=None):
        number = next(self._numbers)
        self._send({"id": number, "method": method, "params": params})
        answer = self.wait(lambda message: message.get("id") == number and "method" not in message)
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    def wait(self, is_wanted):
        deadline = time.monotonic() + _PATIENCE
        while True:
            message = self._inbox.get(timeout=max(0, deadline - time.monotonic()))
            if isinstance(message, bytes):
                raise RuntimeError(f"the server wrote {message!r}" if message else "the server has ended")
            self.heard.append(message)
            if "id" in message and "method" in message:
                self._send({"id": message["id"], "result": _REPLIES.get(message["method"])})
            if is_wanted(message):
                return message

    def diagnostics(self, name, until=lambda found: True):
        """The next that are for the file's latest text."""

        def is_wanted(message):
            said = message["params"] if message.get("method") == "textDocument/publishDiagnostics" else {}
            is_latest = (said.get("uri"), said.get("version")) == (uri(name), self.versions.get(name))
            return is_latest and until(said["diagnostics"])

        return self.wait(is_wanted)["params"]["diagnostics"]

    def open(self, name, text=None):
        self.texts[name] = Path(name).read_bytes().decode() if text is None else text
        self.versions[name] = next(self._numbers)
        document = {"uri": uri(name), "languageId": "", "version": self.versions[name], "text": self.texts[name]}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self.diagnostics(name)

    def change(self, name, text):
        self.texts[name], self.versions[name] = text, next(self._numbers)
        document = {"uri": uri(name), "version": self.versions[name]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def type(self, name, text):
        self.change(name, text)
        return self.diagnostics(name)

    def close(self, name):
        del self.texts[name], self.versions[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri(name)}})
        return self.diagnostics(name)

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self):
        """Stops at anything that is not the protocol."""
        with self.process.stdout as stream:
            while header := re.fullmatch(rb"Content-Length: (\d+)\r\n", line := stream.readline()):
                while stream.readline().strip():
                    pass
                self._inbox.put(json.loads(stream.read(int(header[1]))))
        self._inbox.put(line)
