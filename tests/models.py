"""Stand-ins for a language model. Their replies are fixtures, and say nothing of how well any model reads."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from curate.proofread import exam

RECORD = Path("curate-proofread.jsonl")
EXAM_MISTAKES = ["u'v - uv'", "= 18", "Chlorophyll", "proportional to $n^2$", "erst über"]


def fault(quote, correction="", family="fact", sure=True, **more):
    return {"quote": quote, "correction": correction, "family": family, "sure": sure, "why": "It is not so.", **more}


def completion(content, finish_reason="stop", **more):
    text = content if isinstance(content, str) else json.dumps(content)
    return {"model": "m", "choices": [{"finish_reason": finish_reason, "message": {"content": text}}], **more}


def is_exam(text):
    return text == exam.paper().text


def answered(text, faults=(), agrees=None, exam_faults=None):
    """A reply with those of the faults that the request quotes, and one opinion on all of its doubts."""
    if is_exam(text):
        return completion({"faults": list(map(fault, EXAM_MISTAKES)) if exam_faults is None else exam_faults})
    doubts = {} if agrees is None else dict.fromkeys(re.findall(r"(?m)^(d\d+): ", text), agrees)
    return completion({"faults": [each for each in faults if each["quote"] in text], "doubts": doubts})


def requests_in(file):
    """The text of each request of a batch, by its id."""
    lines = map(json.loads, Path(file).read_bytes().splitlines())
    return {line["custom_id"]: line["body"]["messages"][-1]["content"] for line in lines}


def write_replies(file, bodies):
    lines = ({"custom_id": key, "response": {"status_code": 200, "body": body}} for key, body in bodies.items())
    Path(file).write_text("".join(f"{json.dumps(line)}\n" for line in lines))


class Service(ThreadingHTTPServer):
    """An endpoint on loopback. `respond` may give a status and a body in place of the usual reply."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.asked, self.keys, self.faults, self.exam_faults = [], [], [], None
        self.respond = lambda text, body: None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def notes_sent(self):
        return [text for text in self.asked if not is_exam(text)]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        service.asked.append(text := body["messages"][-1]["content"])
        service.keys.append(self.headers["Authorization"])
        status, reply = service.respond(text, body) or (200, answered(text, service.faults, None, service.exam_faults))
        if status is None:
            return
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            "Retry-After-Ms": 1,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
