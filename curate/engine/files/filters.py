"""Decides whether a path may hold notes, from the config, `.gitignore`, the settings of apps and its own signs."""

import os
import re
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curate.config import Config
from curate.engine.files import apps, signs
from curate.engine.files.reports import is_report
from curate.model.errors import CurateError
from curate.model.formats import SUFFIXES, Declared
from curate.model.paths import way

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_REPORT = ("report.json", "summary.md", "history.json")


def patterns(lines: Sequence[str], strict: bool = True) -> "GitIgnoreSpec | None":
    """A line that is no pattern is an error if `strict`. Otherwise it matches nothing, as in git."""
    if not lines:
        return None
    from pathspec import GitIgnoreSpec

    found: list[Any] = []
    for line in lines:
        try:
            # `re` warns of brackets that it may one day read otherwise.
            with warnings.catch_warnings(action="ignore"):
                found += GitIgnoreSpec.from_lines([line]).patterns
        except (ValueError, re.error) as error:
            if strict:
                raise CurateError(f"the config has '{line}', which is not a valid .gitignore pattern") from error
    return GitIgnoreSpec(found)


def matcher(lines: Sequence[str], config: Config) -> Callable[[str], bool]:
    """Whether a path from the working folder matches patterns from the config."""
    spec = patterns(lines)
    return lambda path: spec is not None and spec.match_file(way(path, config.root or Path()))


class Filters:
    """Paths are absolute."""

    def __init__(self, config: Config) -> None:
        settings = config.settings
        self.base = os.path.join(config.root or Path.cwd(), "")
        self._include, self._exclude = patterns(settings.include), patterns(settings.exclude)
        self._declared: list[list[tuple[GitIgnoreSpec | None, Any]]] = [
            [(patterns([pattern]), value) for pattern, value in reversed(table.items())]
            for table in (settings.formats, settings.encodings, settings.genres)
        ]
        own = (*settings.word_lists, settings.syllabus)
        self._own = {os.path.abspath(config.resolve(name)) for name in own if isinstance(name, str)}
        self._ignores, self._places = cache(self._read_ignores), cache(self._read_places)

    def _matches(self, spec: "GitIgnoreSpec | None", path: str) -> bool:
        return spec is not None and spec.match_file(path.removeprefix(self.base))

    def declared(self, path: str) -> Declared:
        """The format, encoding and genre that the config gives a file. The last pattern that matches wins."""
        format, encoding, genre = (
            next((value for spec, value in table if self._matches(spec, path)), None) for table in self._declared
        )
        return Declared(format, encoding or "", genre)

    def is_candidate(self, path: str) -> bool:
        return os.path.splitext(path)[1].lower() in SUFFIXES or bool(self.declared(path).format)

    def excluded(self, path: str) -> str:
        return "the config excludes it" if self._matches(self._exclude, path) else ""

    def reason(self, path: str, is_folder: bool = False, content: bytes | None = None) -> str:
        """Why the file or folder is passed over; empty if it is not. `content` stands in for what is on the disk."""
        folder, name = os.path.split(path)
        marked = path + os.sep * is_folder
        if reason := self.excluded(marked):
            return reason
        if not is_folder and not self.is_candidate(path):
            return "curate does not read this kind of file"
        if self._include and name != ".git":
            return "" if is_folder or self._matches(self._include, path) else "the config does not include it"
        if name.startswith("."):
            return "it is hidden"
        if path in self._own or (name in _REPORT and any(is_report(Path(folder, each)) for each in (name, _REPORT[0]))):
            return "it is one of curate's own files"
        verdicts = (spec.check_file(marked.removeprefix(top)).include for top, spec in self._ignores(folder))
        if next((verdict for verdict in verdicts if verdict is not None), False):
            return ".gitignore lists it"
        for top, place in self._places(folder):
            if place.pattern.fullmatch(marked.removeprefix(top).replace(os.sep, "/")):
                return place.reason
        return signs.reason(path, is_folder, self.base, content)

    def reason_on_the_way(self, path: str, top: str = "", content: bytes | None = None) -> str:
        """Like `reason`, but also asks about each folder below `top`, for a file that no walk led to."""
        top = os.path.join(top or self.base, "")
        folders = (folder for folder in map(str, Path(path).parents) if folder != top and folder.startswith(top))
        reasons = (self.reason(folder, is_folder=True) for folder in folders)
        return next(filter(None, reasons), "") or self.reason(path, content=content)

    def _read_places(self, folder: str) -> list[tuple[str, apps.AppPlace]]:
        """The places of templates and daily notes, for each vault that the folder is in."""
        parent = os.path.dirname(folder)
        own = [(os.path.join(folder, ""), place) for place in apps.places(folder)]
        return own if parent == folder else own + self._places(parent)

    def _read_ignores(self, folder: str) -> list[tuple[str, "GitIgnoreSpec"]]:
        """The `.gitignore` files that apply in a folder, the nearest first."""
        parent = os.path.dirname(folder)
        is_top = parent == folder or os.path.exists(os.path.join(folder, ".git"))
        lines = signs.opening(os.path.join(folder, ".gitignore")).decode("utf-8-sig", errors="replace").splitlines()
        own = [(os.path.join(folder, ""), spec) for spec in [patterns(lines, strict=False)] if spec]
        # A folder that the user asks for is read even where a file above it says to ignore all of it.
        above = [] if is_top else self._ignores(parent)
        return own + [
            (top, spec) for top, spec in above if not spec.match_file(os.path.join(folder, "").removeprefix(top))
        ]
