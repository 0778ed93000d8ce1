"""Requests and replies as OpenAI's batch files."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from platformdirs import user_state_path

from curate.engine.cache.digests import digest
from curate.engine.files import jsonl, storage
from curate.model.errors import CurateError
from curate.proofread.reply import Reply
from curate.proofread.request import Manifest, Request

_KEPT_SECONDS = 60 * 24 * 3600
# How each line of a file of ours starts.
OPENING = b'{"custom_id":"curate-'


class _Response(Struct):
    status_code: int = 200
    body: Any = None


class _Line(Struct):
    custom_id: str
    response: _Response | None = None
    error: Any = None


def write(file: Path, requests: list[Request], model: str) -> None:
    lines = (
        {"custom_id": each.manifest.id, "method": "POST", "url": "/v1/chat/completions", "body": each.body(model)}
        for each in requests
    )
    storage.write(file, jsonl.lines(lines, with_version=False))
    _remember([each.manifest for each in requests])


def read(file: Path) -> tuple[list[Reply], int]:
    """The replies, and how many lines are none. One bad line must not cost the rest."""
    replies, broken = [], 0
    for text in filter(bytes.strip, file.read_bytes().removeprefix(b"\xef\xbb\xbf").split(b"\n")):
        try:
            replies.append(_reply(msgspec.json.decode(text, type=_Line)))
        except (ValueError, RecursionError):
            broken += 1
    if not replies and broken:
        raise CurateError(f"{file} is not a batch output file, in UTF-8 with a reply on each line")
    return replies, broken


def _reply(line: _Line) -> Reply:
    response = line.response
    if response and response.status_code == 200 and not line.error:
        return Reply.of(line.custom_id, msgspec.json.encode(response.body))
    body = response.body if response and isinstance(response.body, dict) else {}
    if not (error := line.error or body.get("error")) and not response:
        raise ValueError("a request, and no reply")
    message = error.get("message") if isinstance(error, dict) else error
    return Reply(line.custom_id, error=str(message or "the service gave no reason"))


def _folder() -> Path:
    return user_state_path("curate") / "batches"


def _remember(manifests: list[Manifest]) -> None:
    """With these, a reply still counts for the rest of its passage after one entry has changed."""
    data = msgspec.json.encode(manifests)
    with suppress(CurateError, OSError):
        storage.write(_folder() / f"{digest(data)}.json", data)
        for file in _folder().glob("*.json"):
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()


def manifests(requests: Iterable[Request]) -> dict[str, Manifest]:
    """By id: those of the batches written on this machine, and of these requests, which serve on any other."""
    found: list[Manifest] = []
    for file in _folder().glob("*.json"):
        with suppress(OSError, ValueError):
            found += msgspec.json.decode(file.read_bytes(), type=list[Manifest])
    return {each.id: each for each in (*found, *(request.manifest for request in requests))}
