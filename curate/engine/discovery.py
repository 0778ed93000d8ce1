"""Finds the files of a collection."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from curate.config import Config
from curate.model.errors import CurateError
from curate.readers.formats import SUFFIXES

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER_NOTES = frozenset({"node_modules", "__pycache__", "site-packages", "venv"})


class Source(NamedTuple):
    """`name` is relative to the working folder. A `chosen` file lies among the paths that the user gave."""

    path: Path
    name: str
    chosen: bool
    format: str | None = None


def discover(paths: Sequence[Path], config: Config, pool: Sequence[Path] | None = None) -> list[Source]:
    """The whole collection: `pool` if there is one, or else everything under the root or the paths."""
    for path in paths:
        if not path.exists():
            raise CurateError(f"no such file or folder: {path}")
    given = [absolute(path) for path in paths]
    base = config.root or Path.cwd()
    excluded = _patterns(config.settings.exclude)
    forced = [(_patterns([pattern]), name) for pattern, name in config.settings.formats.items()]
    candidates = (
        map(absolute, pool) if pool is not None else (file for top in [config.root] if top for file in _walk(top))
    )
    named = {path for path in given if not path.is_dir()}
    folders = [path for path in given if path not in named]
    walked = (file for folder in folders for file in _walk(folder))
    sources = []
    for path in sorted({*candidates, *named, *walked}):
        relative = _relative(path, base)
        format = next((name for spec, name in reversed(forced) if spec and spec.match_file(relative)), None)
        is_notes = format or path.suffix.lower() in SUFFIXES or path in named
        if is_notes and not (excluded and excluded.match_file(relative)):
            chosen = path in named or any(map(path.is_relative_to, folders))
            sources.append(Source(path, _relative(path, Path.cwd()), chosen, format))
    return sources


def absolute(path: Path) -> Path:
    """Symbolic links stay as the user named them."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _relative(path: Path, base: Path) -> str:
    return os.path.relpath(path, base).replace(os.sep, "/")


def _patterns(lines: Sequence[str]) -> "GitIgnoreSpec | None":
    if not lines:
        return None
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def _walk(top: Path) -> Iterator[Path]:
    for folder, subfolders, files in os.walk(top):
        subfolders[:] = [name for name in subfolders if name[0] != "." and name not in _NEVER_NOTES]
        if "report.json" in files and "summary.md" in files:
            files.remove("summary.md")
        yield from (Path(folder, name) for name in files if name[0] != ".")
