"""What git knows about the notes and the working folder."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from curate.config import folders_above
from curate.engine.files import storage
from curate.model.errors import CurateError
from curate.model.paths import way

# git sets these for a hook. They must be unset to ask about another folder's repository.
_HOOKS_OWN = dict.fromkeys(("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"))


def ask(
    *arguments: str, given: bytes = b"", folder: Path | None = None, variables: Mapping[str, str | None] = {}
) -> bytes:
    import subprocess

    # A repository may name any program as its monitor, and reading its notes must not run that.
    command = ["git", "-c", "core.fsmonitor=", *arguments]
    environment = {name: value for name, value in {**os.environ, **variables}.items() if value is not None}
    try:
        done = subprocess.run(command, input=given, cwd=folder, env=environment, capture_output=True, check=False)
    except OSError as error:
        raise CurateError(f"cannot run git: {error.strerror}") from error
    if done.returncode:
        raise CurateError(f"git: {done.stderr.decode(errors='replace').strip().partition(chr(10))[0]}")
    return done.stdout


def top() -> Path:
    """The repository's top folder, as reached by going up from the working one."""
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


def project_path(folder: Path) -> str:
    """The folder as `owner/name/path`, which is the same in every clone; empty with no remote `origin`."""
    with suppress(CurateError):
        queries = ("config", "--get", "remote.origin.url"), ("rev-parse", "--show-prefix")
        url, within = (os.fsdecode(ask(*each, folder=folder, variables=_HOOKS_OWN)).strip() for each in queries)
        return "/".join([*re.split("[:/]", url.lower().rstrip("/").removesuffix(".git"))[-2:], within])
    return ""


def merge_by_union(file: Path) -> None:
    """In a repository, has git keep the lines of both sides when it merges the file."""
    with suppress(CurateError, OSError):
        if ask("check-attr", "merge", "--", file.name, folder=file.parent, variables=_HOOKS_OWN).endswith(
            b"unspecified\n"
        ):
            attributes = file.with_name(".gitattributes")
            old = attributes.read_bytes() if attributes.exists() else b""
            storage.write(attributes, old + b"\n" * (old[-1:] not in b"\n") + f"/{file.name} merge=union\n".encode())


def tracked_files() -> list[Path]:
    return [path for path in map(Path, _names(ask("ls-files", "-z"))) if path.is_file()]


def head() -> str:
    return ask("rev-parse", "--verify", "HEAD").decode().strip()


def staged() -> list[Path]:
    """What the next commit adds, changes or deletes."""
    folder = top()
    return [folder / name for name in _names(ask("diff-index", "--cached", "--name-only", "-z", "HEAD", folder=folder))]


def untracked() -> list[Path]:
    """The files and whole folders of the working repository that the next commit will not have."""
    with suppress(CurateError):
        folder = top()
        return [folder / name for name in _names(ask("ls-files", "--others", "--directory", "-z", folder=folder))]
    return []


def ignored(folder: Path) -> list[Path]:
    """The untracked files and folders in it that git ignores, also by `.git/info/exclude` or the user's own list."""
    if any(os.path.lexists(each / ".git") for each in (folder, *folder.parents)):
        with suppress(CurateError):
            query = ("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
            paths = [folder / name for name in _names(ask(*query, folder=folder, variables=_HOOKS_OWN))]
            # A folder that the user asks for is read even where git ignores all of it.
            return [] if folder in paths else paths
    return []


def _names(listing: bytes) -> list[str]:
    return os.fsdecode(listing).split("\0")[:-1]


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


def changed_lines(file: Path, revision: str, folder: Path) -> list[tuple[str, str]]:
    """The lines of a file that were added (`+`) or removed (`-`) since a commit."""
    if not file.resolve().is_relative_to(folder.resolve()):
        return []
    plain = ("--no-ext-diff", "--no-textconv", "--no-color", "--unified=0")
    diff = ask("--literal-pathspecs", "diff", *plain, revision, "--", str(file.resolve()), folder=folder)
    lines = diff.decode(errors="replace").partition("\n@@")[2].split("\n")[1:]
    return [(line[0], line[1:]) for line in lines if line.startswith(("+", "-"))]


def stored_files(revision: str, folder: Path) -> dict[str, str]:
    """The absolute path and the object of each regular file that a commit has in the folder."""
    listing = _names(ask("ls-tree", "-r", "-z", revision, folder=folder))
    rows = (row.split("\t", 1) for row in listing if row.startswith("100"))
    return {str(folder / name): about.split()[2] for about, name in rows}


def contents(objects: dict[str, str], revision: str, folder: Path) -> dict[str, bytes]:
    """The contents of some `stored_files`, as a checkout would write them. Unchanged ones are read from the disk."""
    changed = _names(ask("diff-index", "--name-only", "--relative", "-z", revision, folder=folder))
    # git may have been told not to look at a file for changes.
    changed += [row[2:] for row in _names(ask("ls-files", "-v", "-z", folder=folder)) if not row.startswith("H")]
    found = {}
    for path in objects.keys() - {str(folder / name) for name in changed}:
        with suppress(OSError):
            found[path] = Path(path).read_bytes()
    if missing := [path for path in objects if path not in found]:
        found |= _filtered(missing, revision, folder, any(name.endswith(".gitattributes") for name in changed))
    plain = [path for path in objects if path not in found]
    return found | dict(zip(plain, _blobs([objects[path] for path in plain], folder), strict=True))


def _filtered(paths: list[str], revision: str, folder: Path, elsewhere: bool) -> dict[str, bytes]:
    """The contents of the files that git stores in another form, as with Git LFS.

    `elsewhere` runs their filters in an empty work tree.
    """
    from tempfile import TemporaryDirectory

    def run(*arguments: str, names: Iterable[str] = ()) -> bytes:
        given, index = b"".join(os.fsencode(name) + b"\0" for name in names), str(Path(scratch, "index"))
        return ask(
            "-c", "core.splitIndex=false", *arguments, given=given, folder=folder, variables={"GIT_INDEX_FILE": index}
        )

    with TemporaryDirectory() as scratch:
        run("read-tree", revision)
        query = ("check-attr", "--cached", "--stdin", "-z", "filter", "working-tree-encoding")
        fields = _names(run(*query, names=(way(path, folder) for path in paths)))
        names = {name for name, value in zip(fields[::3], fields[2::3], strict=True) if value != "unspecified"}
        if not names:
            return {}
        files = Path(scratch, "files")
        files.mkdir()
        # An empty work tree lets the commit's own attributes apply; the real one has any script that a filter runs.
        place = (f"--work-tree={files}", "checkout-index") if elsewhere else ("checkout-index", f"--prefix={files}/")
        within = os.fsdecode(run("rev-parse", "--show-prefix")).removesuffix("\n")
        try:
            run(*place, "--stdin", "-z", names=(within * elsewhere + name for name in names))
        except CurateError as error:
            advice = "its filter failed; with Git LFS, run 'git lfs fetch --all'"
            raise CurateError(f"cannot read the notes as of commit {revision[:7]}: {advice} ({error})") from error
        return {str(folder / name): (files / within / name).read_bytes() for name in names}


def _blobs(objects: list[str], folder: Path) -> list[bytes]:
    stream = io.BytesIO(
        ask("cat-file", "--batch", given="".join(f"{each}\n" for each in objects).encode(), folder=folder)
    )
    return [stream.read(int(stream.readline().split()[2]) + 1)[:-1] for _ in objects]
