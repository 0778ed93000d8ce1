"""The misspellings that the `typos` program has on record."""

import json
import subprocess
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from curate.model.errors import CurateError

_NONE_FOUND, _SOME_FOUND = 0, 2
# The corrections on record, cached by word: in an editor, the same words come up at each keystroke.
_RECORDS: dict[str, list[str]] = {}
_MOST_RECORDS = 30_000


def ahead(words: Collection[str]) -> Callable[[], dict[str, list[str]]]:
    """Asks about the words while other work goes on, and gives a way to wait for each one's corrections."""

    def ask() -> dict[str, list[str]]:
        if new := [word for word in words if word not in _RECORDS]:
            _RECORDS.update({word: [] for word in new} | recorded(new))
        return _RECORDS

    def quietly() -> None:
        # A failure comes again when the answer is wanted.
        with suppress(Exception):
            ask()

    def answer() -> dict[str, list[str]]:
        thread.join()
        return ask()

    if len(_RECORDS) > _MOST_RECORDS:
        _RECORDS.clear()
    thread = Thread(target=quietly, daemon=True)
    thread.start()
    return answer


def recorded(words: Iterable[str]) -> dict[str, list[str]]:
    """Each of the words that is on record, with its corrections."""
    try:
        command = [_program(), "--isolated", "--format", "json", "-"]
        done = subprocess.run(command, input="\n".join(words), capture_output=True, text=True, check=False)
    except (ImportError, StopIteration, OSError) as error:
        raise CurateError("the `typos` program is missing; reinstall curate-notes") from error
    if done.returncode not in (_NONE_FOUND, _SOME_FOUND) or (done.returncode and not done.stdout):
        raise CurateError(f"the `typos` program failed with status {done.returncode}: {done.stderr.strip()}")
    return {found["typo"]: found["corrections"] for found in map(json.loads, done.stdout.splitlines())}


def _program() -> str:
    """The path of `typos`, which need not be on the PATH: beside Python, or else where the installer noted."""
    if (usual := Path(sys.executable).with_name("typos")).is_file():
        return str(usual)
    from importlib.metadata import files

    return next(str(file.locate()) for file in files("typos") or () if file.name in ("typos", "typos.exe"))
