"""One collection, kept in memory between keystrokes."""

import gc
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from curate.config import Config
from curate.engine.cache.digests import digest_files
from curate.engine.collection import Collection, load
from curate.engine.files.filters import Filters
from curate.engine.files.watching import is_setting, may_be_notes, settings_of
from curate.engine.result import check
from curate.model.bugs import Bug
from curate.model.interruption import until
from curate.model.paths import way
from curate.rules.registry import RULES
from curate.server.buffer import Buffer
from curate.server.view import View

_SAMPLE = "curate-warm-up.md"


class Project:
    """What `curate check` reads in the `root` folder: all of it, or one `lone` file."""

    def __init__(self, root: Path, config: Config, lone: Path | None, log: Callable[[str], None]) -> None:
        self.root, self.config, self._lone, self._log = root, config, lone, log
        self._stamp, self._filters = digest_files(settings_of(config)), Filters(config)
        self._collection: Collection | None = None
        self._view: View | None = None
        self._names: dict[Path, str] = {}
        self._is_warm = self._is_stale = False

    @property
    def files(self) -> list[str]:
        """The notes as of the last check, with their folders."""
        collection = self._collection
        names = [*collection.analyses, *(each.source.name for each in collection.unreadable)] if collection else []
        return [os.path.join(self.root, name) for name in {*names, *map(os.path.dirname, names)}]

    def is_set_up_by(self, config: Config) -> bool:
        return config == self.config and digest_files(settings_of(config)) == self._stamp

    def holds(self, path: Path) -> bool:
        return path == self._lone if self._lone else path.is_relative_to(self.root)

    def may_read(self, path: Path) -> bool:
        return self._filters.is_candidate(str(path))

    def depends_on(self, path: Path) -> bool:
        """Whether a change to the path may change a finding."""
        return is_setting(path, self.config) or (self.holds(path) and may_be_notes(path, self._filters))

    def expire(self) -> None:
        """Makes the next view look at the disk again."""
        self._is_stale, self._view, self._names = True, None, {}

    def view(self, buffer: Buffer, buffers: Iterable[Buffer]) -> View:
        # The engine names files from the working folder. From here, it says what the command line does.
        os.chdir(self.root)
        held = {self._name(each.path): each for each in (*buffers, buffer) if self.holds(each.path)}
        if self._view and (self._view.buffer, self._view.buffers) == (buffer, held):
            return self._view
        name, unsaved = self._name(buffer.path), {name: each.data for name, each in held.items()}
        if not self._collection:
            # Reading all of it is worth finishing, whatever is typed meanwhile.
            with until(None):
                self._collection, self._is_stale = self._load(unsaved), False
        self._collection = self._collection.edited(unsaved, only=[name], rescan=self._is_stale)
        self._view, self._is_stale = View(self._collection, self.root, name, held), False
        return self._view

    def warm_up(self) -> None:
        """Checks an example of each fault, so that no keystroke waits for a pack or a dictionary to load."""
        if self._is_warm or not self._collection:
            return
        self._is_warm = True
        os.chdir(self.root)
        sample = "\n\n".join(about.bad for about in RULES.values()).encode()
        check(self._collection.edited(self._collection.unsaved | {_SAMPLE: sample}, only=[_SAMPLE]))
        # What is loaded now stays, and looking through it for garbage would hold a keystroke up.
        gc.unfreeze()
        gc.collect()
        gc.freeze()

    def _load(self, unsaved: dict[str, bytes]) -> Collection:
        if self.config.settings.grammar.enabled or self.config.settings.deep.enabled:
            self._log("grammar and --deep are too slow for typing, and are left to 'curate check'")
        # One job only: forking workers from a process that has threads is unsafe.
        path = self._name(self._lone) if self._lone else os.curdir
        return load(path, grammar=False, deep=False, jobs=1, on_bug=self._met, unsaved=unsaved)

    def _met(self, bug: Bug, _: bool) -> None:
        self._log(str(bug))

    def _name(self, path: Path) -> str:
        """A note that is opened through a link goes by the name under which the engine reads it."""
        if path not in self._names:
            real = way(os.path.realpath(path), os.path.realpath(self.root))
            is_read = not self._lone and not any(part.startswith(".") for part in real.split("/"))
            self._names[path] = real if is_read else way(path, self.root)
        return self._names[path]
