"""What git knows about the working folder."""

import os
from pathlib import Path

from curate.model.errors import CurateError


def _git(*arguments: str) -> bytes:
    import subprocess

    try:
        done = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError as error:
        raise CurateError(f"cannot run git: {error.strerror}") from error
    if done.returncode:
        raise CurateError(f"git: {done.stderr.decode(errors='replace').strip().splitlines()[0]}")
    return done.stdout


def tracked_files() -> list[Path]:
    names = _git("ls-files", "-z").split(b"\0")
    return [path for name in names if name and (path := Path(os.fsdecode(name))).is_file()]
