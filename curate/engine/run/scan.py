"""Finds the files of a collection: on the disk or in a commit, and with any unsaved text in their place."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from curate.config import Config
from curate.engine.cache.digests import environment
from curate.engine.files.discovery import Skipped, Source, discover, discover_stored

# By path, what stands in for a file. None leaves the file out.
Unsaved = Mapping[str, bytes | None]


class Scan(NamedTuple):
    """`stamp` stands for all that an analysis depends on beside its file."""

    sources: list[Source]
    skipped: list[Skipped]
    stamp: bytes

    @classmethod
    def of_disk(cls, paths: list[Path], config: Config, tracked: bool, unsaved: Unsaved) -> "Scan":
        buffers = [name for name, data in unsaved.items() if data is not None]
        return cls(*discover(paths, config, tracked, buffers), environment(config))

    @classmethod
    def of_commit(cls, paths: list[Path], config: Config, tracked: bool, revision: str, repository: Path) -> "Scan":
        return cls(*discover_stored(paths, config, revision, repository, tracked), environment(config))

    def as_edited(self, unsaved: Unsaved, only: Sequence[str] | None) -> list[Source]:
        """The sources with their unsaved contents. If `only` is given, just those files are chosen."""
        kept = (each for each in self.sources if unsaved.get(each.name, b"") is not None)
        sources = [each._replace(stored=unsaved[each.name]) if each.name in unsaved else each for each in kept]
        return sources if only is None else [each._replace(chosen=each.name in only) for each in sources]
