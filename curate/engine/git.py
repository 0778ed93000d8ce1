"""What git knows about the notes and the working folder."""

import io
import os
from collections.abc import Iterable
from pathlib import Path

from curate.config import folders_above
from curate.model.errors import CurateError
from curate.model.paths import way


def ask(*arguments: str, given: bytes = b"", folder: Path | None = None) -> bytes:
    import subprocess

    try:
        done = subprocess.run(["git", *arguments], input=given, cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise CurateError(f"cannot run git: {error.strerror}") from error
    if done.returncode:
        raise CurateError(f"git: {done.stderr.decode(errors='replace').strip().partition(chr(10))[0]}")
    return done.stdout


def top() -> Path:
    """The repository's folder, by the way that leads to the working one."""
    return Path(os.path.normpath(Path.cwd() / os.fsdecode(ask("rev-parse", "--show-cdup").strip())))


def repository(paths: Iterable[Path]) -> Path:
    """Where to ask about the paths' history, which need not be that of the working folder."""
    folders = [folder for folder in folders_above(paths) if folder.is_dir()]
    found = next((folder for folder in folders if (folder / ".git").exists()), folders[0])
    try:
        ask("rev-parse", "--git-dir", folder=found)
    except CurateError as error:
        raise CurateError(f"the history of {way(found)} is needed, but cannot be read ({error})") from error
    return found


def tracked_files() -> list[Path]:
    names = ask("ls-files", "-z").split(b"\0")
    return [path for name in names if name and (path := Path(os.fsdecode(name))).is_file()]


def branch_point(reference: str, folder: Path) -> str:
    """The commit where the history of `HEAD` leaves that of the reference."""
    is_shallow = ask("rev-parse", "--is-shallow-repository", folder=folder).strip() == b"true"
    try:
        return ask("merge-base", "--end-of-options", reference, "HEAD", folder=folder).decode().strip()
    except CurateError as error:
        advice = (
            "the clone is shallow; run 'git fetch --unshallow', or set fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)"
            if is_shallow
            else "check the name, and fetch it first if it is a remote branch"
        )
        raise CurateError(f"cannot find where HEAD branched from '{reference}': {advice}") from error


def stored_files(revision: str, folder: Path) -> dict[str, str]:
    """The absolute path and the object of each regular file that a commit has in the folder."""
    listing = ask("ls-tree", "-r", "-z", revision, folder=folder).split(b"\0")
    rows = (os.fsdecode(row).split("\t", 1) for row in listing if row.startswith(b"100"))
    return {str(folder / name): about.split()[2] for about, name in rows}


def contents(objects: list[str], folder: Path) -> list[bytes]:
    stream = io.BytesIO(
        ask("cat-file", "--batch", given="".join(f"{each}\n" for each in objects).encode(), folder=folder)
    )
    return [stream.read(int(stream.readline().split()[2]) + 1)[:-1] for _ in objects]
