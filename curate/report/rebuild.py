"""Recovers a trend from the commits that changed the notes."""

from itertools import groupby

from msgspec.structs import replace

from curate.engine.collection import Collection
from curate.engine.files import git
from curate.engine.files.discovery import absolute
from curate.engine.result import check
from curate.model.errors import CurateError
from curate.report.history import Snapshot, Trend, advanced, day
from curate.report.sharing import shareable

MOST_COMMITS = 50


def rebuilt(trend: Trend, collection: Collection) -> Trend:
    """Each commit is judged by today's rules and config. Snapshots that git cannot give are kept."""
    replayed, scope = Trend(trend.scope), trend.scope
    for commit, when in _commits(collection):
        try:
            past = collection.at(commit)
        except CurateError:
            continue
        if past.scores.entries and past.is_whole:
            result = check(past, select=scope.select, ignore=scope.ignore, baseline=False, fail_on="never")
            replayed = advanced(replayed, shareable(result), when)
    snapshots = _merged(trend.snapshots, replayed.snapshots)
    if snapshots == trend.snapshots:
        return trend
    ends_in_git = replayed.snapshots and snapshots[-1].repeats(replayed.snapshots[-1])
    return replace(replayed if ends_in_git else trend, snapshots=snapshots)


def _commits(collection: Collection) -> list[tuple[str, str]]:
    """The commits that changed the notes, with their days, oldest first. A long history is sampled evenly."""
    folder = collection.repository
    # A config may stand above the repository.
    tops = (top.relative_to(folder) if top.is_relative_to(folder) else "." for top in map(absolute, collection.tops))
    query = ("rev-list", "--first-parent", "--reverse", "--timestamp", "HEAD", "--")
    rows = git.ask(*query, *(f":(literal){top}" for top in tops), folder=folder).decode().splitlines()
    if len(rows) > MOST_COMMITS:
        rows = [rows[step * (len(rows) - 1) // (MOST_COMMITS - 1)] for step in range(MOST_COMMITS)]
    return [(commit, day(int(seconds))) for seconds, commit in map(str.split, rows)]


def _merged(stored: list[Snapshot], replayed: list[Snapshot]) -> list[Snapshot]:
    """Git's account of a day replaces the stored one only where it has something to add."""
    days = {when: list(group) for when, group in groupby(stored, key=lambda each: each.date)}
    for when, group in groupby(replayed, key=lambda each: each.date):
        given = list(group)
        if any(each not in stored for each in given):
            days[when] = given
    merged = [each for when in sorted(days) for each in days[when]]
    # A report that was run some days after a commit saw the same state as that commit.
    return [
        each
        for before, each in zip([None, *merged], merged, strict=False)
        if not (before and each.repeats(before) and each not in replayed and before in replayed)
    ]
