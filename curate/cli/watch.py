"""Keeps a report fresh as notes are saved."""

import gc
import time
from collections.abc import Callable
from pathlib import Path

from curate.cli.common import complain
from curate.engine.cache.database import Cache
from curate.engine.collection import Collection
from curate.engine.files import reports, watching
from curate.engine.files.filters import Filters
from curate.engine.result import Result
from curate.model.errors import CurateError
from curate.model.wording import counted
from curate.report import history
from curate.report.write import QUICK, SLOW, write


def keep_fresh(
    collection: Collection, first: history.Trend, check: Callable[[Collection], Result], folder: Path
) -> None:
    """Each report is held against the `first`, and none is recorded. The page waits for a pause in the saving."""
    latest = None

    def matters(path: Path) -> bool:
        is_own = path.parent == folder.resolve() and path.name in (*reports.NAMES, history.NAME)
        if is_own or path == folder.resolve() or path.is_relative_to(cache):
            return False
        config = collection.config
        # Apps keep their state and their drafts in hidden files, and write them all the time.
        is_hidden = path.name.startswith(".") or ".obsidian" in path.parts
        return watching.is_setting(path, config) or (not is_hidden and watching.may_be_notes(path, filters))

    cache, filters = Cache(folder).path.parent.resolve(), Filters(collection.config)
    for number, has_changed in enumerate(watching.changes(collection.tops, matters)):
        try:
            if has_changed:
                latest, result = None, check(collection)
                collection, filters = result.collection, Filters(result.collection.config)
                # What went unseen would look fixed.
                since = first if collection.is_whole else history.Trend(first.scope)
                latest = result, history.advanced(since, result, history.today())
                write(*latest, folder, QUICK)
                print(_status(latest[1]) if number else "Watching for changes; Ctrl-C stops.", flush=True)
            elif latest:
                due, latest = latest, None
                write(*due, folder, SLOW)
                del due
                gc.collect()
        except CurateError as error:
            complain("error", str(error))


def _status(trend: history.Trend) -> str:
    found = trend.snapshots[-1].findings
    return f"{time.strftime('%H:%M:%S')} {counted(found['error'], 'error')}, {counted(found['warning'], 'warning')}"
