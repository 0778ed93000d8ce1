"""Finds the collection that each open file belongs to, and notices what changes on the disk."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from curate.config import find
from curate.engine import baseline
from curate.engine.files.watching import settings_of
from curate.engine.policy import proofread, reviewed
from curate.model.formats import is_package
from curate.server.buffer import Buffer
from curate.server.project import Project
from curate.server.view import View

_SETTINGS = ("curate.toml", "pyproject.toml", ".gitignore", baseline.NAME, reviewed.NAME, proofread.NAME)


class Projects:
    """The loaded collections. It changes the working folder, so only one thread may use it."""

    def __init__(self, log: Callable[[str], None]) -> None:
        self._log = log
        self._folders: Sequence[Path] = ()
        self._loaded: dict[Path, Project] = {}
        self._homes: dict[Path, Project] = {}
        self._stamps: dict[str, tuple[int, int] | None] = {}

    def view(self, buffer: Buffer, buffers: Sequence[Buffer]) -> View | None:
        """The buffer, checked. None for a kind of file that holds no notes, or none that an editor can show."""
        if buffer.path not in self._homes:
            self._homes[buffer.path] = self._home(buffer.path, buffers)
        project = self._homes[buffer.path]
        return project.view(buffer, buffers) if project.may_read(buffer.path) and not is_package(buffer.uri) else None

    def warm_up(self, buffer: Buffer) -> None:
        if project := self._homes.get(buffer.path):
            project.warm_up()

    def set_folders(self, folders: Sequence[Path]) -> None:
        """Takes the workspace's folders, but not home or any above it, which name no collection."""
        self._folders = [folder for folder in folders if not Path.home().is_relative_to(folder)]
        self.expire()

    def expire(self) -> None:
        self._homes.clear()
        for project in self._loaded.values():
            project.expire()

    def notice(self, changed: Iterable[Path]) -> bool:
        """Whether any finding may depend on these paths."""
        loaded = self._loaded.values()
        matters = any(path.name in _SETTINGS or any(each.depends_on(path) for each in loaded) for path in changed)
        if matters:
            self.expire()
        return matters

    def poll(self, buffers: Sequence[Buffer], is_watched: bool) -> bool:
        """Whether anything has changed since the last time. A folder changes when a file comes or goes."""
        folders = {folder for buffer in buffers for folder in buffer.path.parents}
        paths = [str(folder / name) for folder in folders for name in _SETTINGS]
        for project in self._loaded.values():
            paths += (*map(str, settings_of(project.config)), *project.files)
        watched = tuple(os.path.join(folder, "") for folder in self._folders if is_watched)
        before, self._stamps = self._stamps, {path: _stamp(path) for path in paths if not path.startswith(watched)}
        if before != self._stamps:
            self.expire()
        return before != self._stamps

    def _home(self, path: Path, buffers: Sequence[Buffer]) -> Project:
        """The file's project: that of the nearest config, or else of its workspace folder, or else the file alone."""
        around = [folder for folder in path.parents if os.path.isdir(folder)]
        folder = next((each for each in around if each in self._folders), None)
        # An error in the config names its file from here.
        os.chdir(folder or around[0])
        config = find([path])
        top = config.root or folder
        key = top or path
        if key not in self._loaded or not self._loaded[key].is_set_up_by(config):
            # Unused projects are dropped only now, as a note is often opened just after the last one was closed.
            in_use = (pair for pair in self._loaded.items() if any(pair[1].holds(each.path) for each in buffers))
            self._loaded = {**dict(in_use), key: Project(top or around[0], config, None if top else path, self._log)}
        return self._loaded[key]


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
