"""pre-commit splits a long list of files over several runs; a finding that spans two of them belongs to the first."""

import os
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

from curate.config import find
from curate.engine.collection import Collection

# pre-commit splits no list that is shorter than this many characters, and its runs follow each other at once.
_SHORTEST_SPLIT = 2000
_SECONDS_BETWEEN = 60


def by_collection(paths: list[Path]) -> list[list[Path]]:
    """A commit may touch files under several configs, or under none; each file answers to its nearest."""
    root, groups = cache(lambda folder: find([folder]).root), defaultdict(list)
    for path in paths:
        groups[root(path if path.is_dir() else path.parent)].append(path)
    return list(groups.values())


def earlier_files(collection: Collection, batch: list[Path], started: float) -> set[str]:
    """The files of the batches before this one, which is recorded for those that follow."""
    if not (collection.tracked and collection.cache and os.environ.get("PRE_COMMIT")):
        return set()
    caller = str(os.getppid())
    ended, files = collection.cache.recall("batch", [caller], tuple[float, set[str]]).get(caller, (0, set()))
    earlier = files if started - ended < _SECONDS_BETWEEN and files.isdisjoint(collection.chosen) else set()
    if sum(len(str(path)) + 1 for path in batch) > _SHORTEST_SPLIT:
        collection.cache.remember("batch", {caller: (time.time(), earlier | collection.chosen)})
    return earlier
