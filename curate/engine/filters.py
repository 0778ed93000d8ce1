"""Decides whether a path may hold notes, from the config, `.gitignore` and its name."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from curate.config import Config
from curate.engine.reports import is_report
from curate.model.formats import SUFFIXES
from curate.text import lexicon

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_REPORT = ("report.json", "summary.md", "history.json")


def patterns(lines: Sequence[str]) -> "GitIgnoreSpec | None":
    if not lines:
        return None
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def matcher(lines: Sequence[str], config: Config) -> Callable[[str], bool]:
    """Whether a path from the working folder matches patterns from the config."""
    spec = patterns(lines)
    return lambda path: spec is not None and spec.match_file(os.path.relpath(path, config.root))


@cache
def _by_name(kind: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), reason) for reason, pattern in lexicon.table("files")[kind].items()]


class Filters:
    """Paths are absolute."""

    def __init__(self, config: Config) -> None:
        settings = config.settings
        self.base = os.path.join(config.root or Path.cwd(), "")
        self._include, self._exclude = patterns(settings.include), patterns(settings.exclude)
        self._formats = [(patterns([pattern]), name) for pattern, name in reversed(settings.formats.items())]
        own = (*settings.word_lists, settings.syllabus)
        self._own = {os.path.abspath(config.resolve(name)) for name in own if isinstance(name, str)}
        self._ignores = cache(self._read_ignores)

    def _matches(self, spec: "GitIgnoreSpec | None", path: str) -> bool:
        return spec is not None and spec.match_file(path.removeprefix(self.base))

    def format(self, path: str) -> str | None:
        return next((name for spec, name in self._formats if self._matches(spec, path)), None)

    def is_candidate(self, path: str) -> bool:
        return os.path.splitext(path)[1].lower() in SUFFIXES or bool(self.format(path))

    def excluded(self, path: str) -> str:
        return "the config excludes it" if self._matches(self._exclude, path) else ""

    def reason(self, path: str, is_folder: bool = False) -> str:
        """Why the file or folder is passed over; empty if it is not."""
        folder, name = os.path.split(path)
        marked = path + os.sep * is_folder
        if reason := self.excluded(marked):
            return reason
        if self._include and name != ".git":
            return "" if is_folder or self._matches(self._include, path) else "the config does not include it"
        if name.startswith("."):
            return "it is hidden"
        if path in self._own or (name in _REPORT and any(is_report(Path(folder, each)) for each in (name, _REPORT[0]))):
            return "it is one of curate's own files"
        if is_folder and name == "logseq" and os.path.exists(os.path.join(path, "config.edn")):
            return "it holds Logseq's settings and backups"
        verdicts = (spec.check_file(marked.removeprefix(top)).include for top, spec in self._ignores(folder))
        if next((verdict for verdict in verdicts if verdict is not None), False):
            return ".gitignore lists it"
        return next(
            (reason for pattern, reason in _by_name("folders" if is_folder else "files") if pattern.fullmatch(name)), ""
        )

    def reason_on_the_way(self, path: str) -> str:
        """For a file that no walk led to, whose folders have not been looked at."""
        folders = (
            str(folder)
            for folder in Path(path).parents
            if os.path.join(folder, "") != self.base and str(folder).startswith(self.base)
        )
        return next(filter(None, (self.reason(folder, is_folder=True) for folder in folders)), "") or self.reason(path)

    def _read_ignores(self, folder: str) -> list[tuple[str, "GitIgnoreSpec"]]:
        """The `.gitignore` files that apply in a folder, the nearest first."""
        parent, file = os.path.dirname(folder), Path(folder, ".gitignore")
        is_top = parent == folder or os.path.exists(os.path.join(folder, ".git"))
        lines = file.read_text("utf-8-sig", errors="replace").splitlines() if file.is_file() else []
        own = [(os.path.join(folder, ""), spec) for spec in [patterns(lines)] if spec]
        # A folder that the user asks for is read even where a file above it says to ignore all of it.
        above = [] if is_top else self._ignores(parent)
        return own + [
            (top, spec) for top, spec in above if not spec.match_file(os.path.join(folder, "").removeprefix(top))
        ]
