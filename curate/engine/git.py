"""What git knows about the working folder."""

import io
import os
from pathlib import Path

from curate.model.errors import CurateError


def ask(*arguments: str, given: bytes = b"") -> bytes:
    import subprocess

    try:
        done = subprocess.run(["git", *arguments], input=given, capture_output=True, check=False)
    except OSError as error:
        raise CurateError(f"cannot run git: {error.strerror}") from error
    if done.returncode:
        raise CurateError(f"git: {done.stderr.decode(errors='replace').strip().partition(chr(10))[0]}")
    return done.stdout


def top() -> Path:
    """The repository's folder, by the way that leads to the working one."""
    return Path(os.path.normpath(Path.cwd() / os.fsdecode(ask("rev-parse", "--show-cdup").strip())))


def tracked_files() -> list[Path]:
    names = ask("ls-files", "-z").split(b"\0")
    return [path for name in names if name and (path := Path(os.fsdecode(name))).is_file()]


def branch_point(reference: str) -> str:
    """The commit where the history of `HEAD` leaves that of the reference."""
    is_shallow = ask("rev-parse", "--is-shallow-repository").strip() == b"true"
    try:
        return ask("merge-base", "--end-of-options", reference, "HEAD").decode().strip()
    except CurateError as error:
        advice = (
            "the clone is shallow; run 'git fetch --unshallow', or set fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)"
            if is_shallow
            else "check the name, and fetch it first if it is a remote branch"
        )
        raise CurateError(f"cannot find where HEAD branched from '{reference}': {advice}") from error


def stored_files(revision: str) -> dict[str, str]:
    """The absolute path and the object of each regular file in a commit."""
    folder, listing = top(), ask("ls-tree", "-r", "-z", "--full-tree", revision).split(b"\0")
    rows = (os.fsdecode(row).split("\t", 1) for row in listing if row.startswith(b"100"))
    return {str(folder / name): about.split()[2] for about, name in rows}


def contents(objects: list[str]) -> list[bytes]:
    stream = io.BytesIO(ask("cat-file", "--batch", given="".join(f"{each}\n" for each in objects).encode()))
    return [stream.read(int(stream.readline().split()[2]) + 1)[:-1] for _ in objects]
