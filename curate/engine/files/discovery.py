"""Finds the files of a collection, and says which it passes over."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curate.config import Config, as_on_disk
from curate.engine.files import git
from curate.engine.files.filters import Filters
from curate.model.errors import CurateError
from curate.model.formats import Declared
from curate.model.paths import way

# These are settings, so they are not listed as passed over.
_RECORDS = ("baseline", "reviewed", "proofread", "anki")
_SETTINGS = (".git", ".gitignore", ".gitattributes", "curate.toml", *(f"curate-{record}.jsonl" for record in _RECORDS))


class Source(NamedTuple):
    """`name` is relative to the working folder. A `chosen` file is within the paths; a `named` one is a path."""

    path: Path
    name: str
    chosen: bool
    named: bool
    declared: Declared
    stored: bytes | None = None


class Skipped(NamedTuple):
    name: str
    reason: str
    named: bool = False
    chosen: bool = True

    @property
    def may_be_page(self) -> bool:
        return self.name.lower().endswith((".md", ".org"))


def discover(
    paths: Sequence[Path], config: Config, by_hook: bool, unsaved: Sequence[str] = ()
) -> tuple[list[Source], list[Skipped]]:
    """The whole collection: everything under the root or the paths. A hook reads only what git tracks.

    A file that the user names is read whatever it is called. One that a hook names gets no such favour. An
    `unsaved` file need not exist yet.
    """
    if missing := [path for path in paths if not os.path.lexists(path) and relative(path) not in unsaved]:
        raise CurateError(f"no such file or folder: {missing[0]}")
    given = as_on_disk(paths)
    folders = tuple(os.path.join(path, "") for path in given if os.path.isdir(path))
    files = {path for path in given if os.path.join(path, "") not in folders}
    filters, reasons = Filters(config), {}
    if by_hook and config.root is None:
        listed = [*as_on_disk(git.tracked_files()), *files]
        reasons.update({path: filters.reason_on_the_way(path) for path in listed if filters.is_candidate(path)})
    for top in {*folders, *([os.path.join(config.root, "")] if config.root else [])}:
        walked = _walk(top, filters, _left_out_by_git(config, by_hook))
        reasons.update({path: reason for path, reason in walked if reasons.get(path, True)})
    for path in (os.path.abspath(name) for name in unsaved if not os.path.lexists(name)):
        reasons[path] = filters.reason_on_the_way(path, content=b"")
    for path in files:
        reasons[path] = filters.reason_on_the_way(path) if by_hook else filters.excluded(path)
    sources, skipped = [], []
    working = os.path.join(Path.cwd(), "")
    links = _second_names(path for path, reason in reasons.items() if not reason)
    # Choosing a link chooses the file that it leads to.
    reached = {target for link, target in links.items() if link in files or link.startswith(folders)}
    files = {links.get(path, path) for path in files}
    for path in sorted(reasons, key=lambda path: path.split(os.sep)):
        name = _name(path, working)
        chosen = path in files or path in reached or (path + os.sep).startswith(folders)
        named = path in files and not by_hook
        reason = f"it is a link to {_name(links[path], working)}" if path in links else reasons[path]
        if not reason:
            sources.append(Source(Path(path), name, chosen, named, filters.declared(path)))
        else:
            skipped.append(Skipped(name, reason, named, chosen))
    return sources, skipped


def discover_stored(
    paths: Sequence[Path], config: Config, revision: str, repository: Path, by_hook: bool
) -> tuple[list[Source], list[Skipped]]:
    """The collection's files in a commit, with their contents."""
    filters, given = Filters(config), tuple(os.path.join(path, "") for path in as_on_disk(paths))
    tops = (filters.base,) if config.root or by_hook else given
    stored = {
        path: each
        for path, each in sorted(git.stored_files(revision, repository).items(), key=lambda pair: pair[0].split(os.sep))
        if (path + os.sep).startswith(tops)
    }

    def reason(path: str, content: bytes) -> str:
        return "" if path + os.sep in given else filters.reason_on_the_way(path, content=content)

    # Only the files that their names and places allow are fetched.
    reasons = {path: reason(path, b"") for path in stored}
    contents = git.contents({path: each for path, each in stored.items() if not reasons[path]}, revision, repository)
    reasons |= {path: reason(path, content) for path, content in contents.items()}
    sources, skipped = [], []
    for path in stored:
        chosen = (path + os.sep).startswith(given)
        if reasons[path]:
            skipped.append(Skipped(relative(path), reasons[path], False, chosen))
        else:
            sources.append(Source(Path(path), relative(path), chosen, False, filters.declared(path), contents[path]))
    return sources, skipped


def would_find(file: Path, tops: Sequence[Path], config: Config) -> bool:
    """Whether a walk from one of the folders takes the file for notes."""
    filters, file = Filters(config), absolute(file)
    return any(
        top in file.parents and not filters.reason_on_the_way(str(file), str(top)) for top in map(absolute, tops)
    )


def relative(path: str | Path) -> str:
    """A file's name in findings."""
    return _name(os.path.abspath(path), os.path.join(os.getcwd(), ""))


def absolute(path: Path) -> Path:
    """The absolute path, with symbolic links left unresolved."""
    return Path(*as_on_disk([path]))


def _name(path: str, working: str) -> str:
    name = path.removeprefix(working) if path.startswith(working) else way(path, working)
    return name.replace(os.sep, "/").encode(errors="replace").decode()


def _second_names(paths: Iterable[str]) -> dict[str, str]:
    """A file that several paths lead to is read by the most direct one. This maps the others to it."""
    real_folder, ways = cache(os.path.realpath), defaultdict(list)
    for path in paths:
        folder, name = os.path.split(path)
        ways[os.path.realpath(path) if os.path.islink(path) else os.path.join(real_folder(folder), name)].append(path)

    def detours(path: str) -> tuple[int, str]:
        return sum(step.is_symlink() for step in (Path(path), *Path(path).parents)), path

    groups = (sorted(group, key=detours) for group in ways.values() if len(group) > 1)
    return {path: first for first, *others in groups for path in others}


def _left_out_by_git(config: Config, by_hook: bool) -> Callable[[Path], dict[str, str]]:
    """A function that gives, for a folder, the paths that git leaves out, each with the reason."""
    if by_hook:
        untracked = dict.fromkeys(as_on_disk(git.untracked()), "git does not track it")
        return lambda _: untracked
    if config.settings.include:
        return lambda _: {}
    return lambda folder: dict.fromkeys(as_on_disk(git.ignored(folder)), "git ignores it")


def _walk(top: str, filters: Filters, left_out: Callable[[Path], dict[str, str]]) -> Iterator[tuple[str, str]]:
    """Each file, with the reason to pass it over if there is one, and each folder that is passed over.

    A folder that cannot be listed is given no reason, so that it is reported like a file that cannot be read.
    """
    failures: list[OSError] = []
    top, by_git = os.path.normpath(top), dict[str, str]()

    def reason_for(path: str, is_folder: bool = False) -> str:
        return filters.reason(path, is_folder) or by_git.get(path, "")

    for folder, subfolders, files in os.walk(top, onerror=failures.append):
        if folder == top or ".git" in subfolders or ".git" in files:
            by_git |= left_out(Path(folder))
        for name in list(subfolders):
            path = os.path.join(folder, name)
            if reason := reason_for(path, is_folder=True) or ("it is a link to a folder" * os.path.islink(path)):
                subfolders.remove(name)
                if name not in _SETTINGS:
                    yield path, reason
        paths = (os.path.join(folder, name) for name in files if name not in _SETTINGS)
        yield from ((path, reason_for(path)) for path in paths)
    yield from ((str(error.filename), "") for error in failures)
