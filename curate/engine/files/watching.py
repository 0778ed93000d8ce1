"""Notices the changes on the disk that may change a finding."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from curate.config import Config
from curate.engine.files.filters import Filters

_SETTINGS = (".toml", ".jsonl", ".gitignore")
# In milliseconds: the quiet that ends a burst of changes, and the pause that is told of.
_BURST, _PAUSE = 25, 500


def settings_of(config: Config) -> list[Path]:
    """The files after a change to which the collection must be loaded anew."""
    lists = map(config.resolve, config.settings.word_lists)
    return [*filter(None, [config.file]), *config.referenced_files(), *lists]


def is_setting(path: Path, config: Config) -> bool:
    return path.name.endswith(_SETTINGS) or path in (Path(os.path.normpath(each)) for each in settings_of(config))


def may_be_notes(path: Path, filters: Filters) -> bool:
    """What is no file now may have been a folder of notes."""
    return ".git" not in path.parts and (filters.is_candidate(str(path)) or not path.is_file())


def changes(tops: Sequence[Path], matters: Callable[[Path], bool]) -> Iterator[bool]:
    """For ever: True when the watch begins and when files that matter have changed, and False at each pause."""
    from watchfiles import watch

    # An editor may save a file by replacing it, which only its folder hears of.
    folders = {top if top.is_dir() else top.parent for top in map(Path.resolve, tops)}
    batches = watch(
        *folders,
        watch_filter=lambda _, path: matters(Path(path)),
        recursive=any(map(Path.is_dir, tops)),
        debounce=_PAUSE,
        step=_BURST,
        rust_timeout=_PAUSE,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # What was saved before the watch began has raised no event.
    next(batches)
    yield True
    yield from map(bool, batches)
