"""Writes the table of confidence from the verdicts.

python tools/confidence.py            from the verdicts as they are
python tools/confidence.py FOLDER...  first finds each alarm again in FOLDER/owner+name, for its basis and genre
"""

import csv
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from curate import load
from curate.engine.policy.confidence import ANYWHERE, FEWEST_COLLECTIONS, TABLE, Measure, setting

VERDICTS = Path(__file__).parents[1] / "verdicts" / "alarms.tsv"


class Alarm(NamedTuple):
    """One that is no longer raised has no `basis`. It is kept, as a later change may raise it again."""

    collection: str
    path: str
    line: str
    column: str
    rule: str
    basis: str
    genre: str
    verdict: str


def read() -> list[Alarm]:
    _, *rows = csv.reader(VERDICTS.read_text("utf-8").splitlines(), delimiter="\t")
    return [Alarm(*row) for row in rows]


def measures(alarms: Iterable[Alarm]) -> Iterator[Measure]:
    """A row for each rule and basis, and one for each setting in which enough collections were judged."""
    verdicts: dict[tuple[str, str, str], dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for alarm in (alarm for alarm in alarms if alarm.basis):
        for where in {ANYWHERE, setting(alarm.rule, alarm.genre)}:
            verdicts[alarm.rule, alarm.basis, where][alarm.collection].append(alarm.verdict == "true")
    for (rule, basis, where), by_collection in sorted(verdicts.items()):
        lists = by_collection.values()
        if where == ANYWHERE or len(lists) >= FEWEST_COLLECTIONS:
            share = round(mean(map(mean, lists)), 3)
            yield Measure(rule, basis, where, sum(map(sum, lists)), sum(map(len, lists)), len(lists), float(share))


def _found_again(alarms: list[Alarm], folder: Path) -> Iterator[Alarm]:
    with chdir(folder):
        findings = load(cache=False, jobs=os.cpu_count() or 1).findings
    raised = {(each.location.path, each.location.line, each.location.column, each.rule): each for each in findings}
    for alarm in alarms:
        found = raised.get((alarm.path, int(alarm.line), int(alarm.column), alarm.rule))
        yield alarm._replace(basis=found.basis.slug if found else "", genre=(found and found.genre) or "")


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([header, *rows])


def main(folders: list[str]) -> None:
    by_collection = defaultdict(list)
    for alarm in read():
        by_collection[alarm.collection].append(alarm)
    for name, own in by_collection.items():
        for folder in filter(Path.is_dir, (Path(each, name.replace("/", "+")) for each in folders)):
            own[:] = list(_found_again(own, folder))
    alarms = [alarm for own in by_collection.values() for alarm in own]
    _write(VERDICTS, Alarm._fields, alarms)
    _write(TABLE, Measure._fields, measures(alarms))


if __name__ == "__main__":
    main(sys.argv[1:])
