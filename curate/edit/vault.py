"""Every file that may link to a collection's pages, checked or not, and the file that a link names."""

import codecs
import os
import posixpath
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from curate.config import folders_above
from curate.engine.collection import Collection
from curate.engine.files import signs
from curate.engine.files.discovery import absolute, relative
from curate.engine.files.reports import is_report
from curate.model.errors import ReadError
from curate.readers.formats import decoded

# These only quote the notes, or hold other people's files.
_PASSED_OVER = (
    *("/.git", "/.hg", "/.svn", "/.trash", "/.obsidian/plugins", "/.obsidian/themes"),
    *("/curate-baseline.jsonl", "/curate-reviewed.jsonl"),
)
_SAMPLE = 8000


class Vault:
    """The Obsidian vault and the git repository that hold the collection, or else just its own folders."""

    def __init__(self, collection: Collection) -> None:
        above = folders_above(collection.tops)
        vault, repository = (
            [folder for folder in above if os.access(folder / mark, os.F_OK)][:1] for mark in (".obsidian", ".git")
        )
        self.is_obsidian = bool(vault)
        self.texts = {path: analysis.document.text for path, analysis in collection.analyses.items()}
        paths, read = set(self.texts), set(map(os.path.realpath, self.texts))
        for file in _files([*vault, *repository, *collection.tops]):
            paths.add(path := relative(file))
            if (real := os.path.realpath(file)) not in read:
                read.add(real)
                self.texts[path] = _text(file)
        # `/a/b.md` is under `/a/b`, `a/b` and `b`.
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            steps = _place(path).split("/")
            for first in range(len(steps)):
                self._by_ending["/".join(steps[first:])].append(path)

    def has_page(self, name: str) -> bool:
        """Whether any file has the name, in any folder."""
        return posixpath.basename(_folded(name)) in self._by_ending

    def page(self, name: str, source: str) -> str | None:
        """The file that a link in `source` names, unless apps may differ on it.

        GitHub counts from the link's folder. Obsidian first counts from the top of its vault, and last takes any file
        whose path ends so.
        """
        if not name:
            return source
        folders = PurePosixPath(_place(source)).parents
        is_relative = name.startswith(("./", "../"))
        near, *higher = (self._by_ending.get(_place(f"{folder}/{name}"), []) for folder in folders)
        found = near if is_relative or (near and not any(higher)) else self._by_ending.get(_folded(name), [])
        return found[0] if len(found) == 1 else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().removesuffix(".md")


def _place(path: str) -> str:
    return _folded(os.path.normpath(Path.cwd() / path).replace(os.sep, "/"))


def _files(tops: list[Path]) -> Iterator[Path]:
    """Symbolic links to folders are followed last, so that a file comes by its direct path."""
    waiting, seen = deque(map(absolute, tops)), set()
    while waiting:
        top = waiting.popleft()
        # A file that is given alone may still be linked to from beside it.
        is_alone = top.is_file()
        for folder, subfolders, files in os.walk(top.parent if is_alone else top):
            if (visit := (os.path.realpath(folder), is_alone)) in seen:
                subfolders.clear()
                continue
            seen.add(visit)
            subfolders[:] = [name for name in subfolders if not is_alone and _may_link(Path(folder, name), True)]
            waiting += (Path(folder, name) for name in subfolders if Path(folder, name).is_symlink())
            yield from (Path(folder, name) for name in files if _may_link(Path(folder, name), False))


def _may_link(path: Path, is_folder: bool) -> bool:
    if path.as_posix().endswith(_PASSED_OVER):
        return False
    return not (signs.reason(str(path), True, str(path.parent), None) if is_folder else is_report(path))


def _text(file: Path) -> str:
    """Empty for a file that is no text."""
    with suppress(ReadError, OSError):
        start = signs.opening(str(file), _SAMPLE)
        if b"\0" not in start or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return decoded(signs.opening(str(file)))[0]
    return ""
