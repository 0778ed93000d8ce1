"""Writes a file whole or not at all."""

import errno
import os
import re
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from curate.model.errors import CurateError
from curate.model.paths import way
from curate.model.patterns import lazy

_DRAFT = lazy(r"\..*\.curate-(\d{1,9})\.tmp", re.S)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Puts off the signals that would end the process with no clean-up, as when its terminal is closed."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGTERM, signal.SIGHUP))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@_uninterrupted()
def write(path: Path, data: bytes, before_replacing: Callable[[], None] = lambda: None) -> None:
    """A link stays a link, and the file keeps its owner and permissions. Where it cannot, it is left alone."""
    target = path.resolve()
    draft = target.with_name(f".{target.name[:50]}.curate-{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep(target.parent)
        with draft.open("xb") as file:
            if target.exists():
                _make_alike(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        before_replacing()
        draft.replace(target)
    except OSError as error:
        raise CurateError(f"cannot write {way(path)}: {str(error.strerror).lower()}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def _sweep(folder: Path) -> None:
    """Removes the drafts of the runs that were killed outright. Once is enough, as a folder may be large."""
    for file in folder.glob(".*.tmp"):
        if (found := _DRAFT.fullmatch(file.name)) and not _is_another_run(int(found[1])):
            with suppress(OSError):
                file.unlink()


def _is_another_run(pid: int) -> bool:
    # Windows has no harmless signal, but will not remove a file that is open. In a container, each run has the same id.
    if sys.platform == "win32" or pid == os.getpid():
        return False
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True


def _make_alike(target: Path, draft: Path) -> None:
    old, new = target.stat(), draft.stat()
    if not target.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")
    if old.st_nlink > 1:
        raise OSError(errno.EMLINK, "it has a hard link, which would keep the old text")
    # Renaming over a read-only file would succeed, so ask for the right to write it.
    target.open("r+b").close()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except PermissionError as error:
            raise OSError(error.errno, "it would lose its owner or its group") from error
    # With the extended attributes, where access lists are kept.
    shutil.copystat(target, draft)
    os.utime(draft)
