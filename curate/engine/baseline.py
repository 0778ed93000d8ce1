"""Findings that a team has accepted for now. A row holds no line, so it outlives edits and renames."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from curate.engine.cache.digests import mark_of
from curate.engine.collection import Collection
from curate.engine.files import jsonl, storage
from curate.engine.files.discovery import relative
from curate.model.finding import Finding, Related
from curate.model.paths import way

NAME = "curate-baseline.jsonl"


class Acceptance(NamedTuple):
    """One entry's part in a finding. In memory `path` is from the working folder; in the file, from the file."""

    path: str
    rule: str
    term: str
    mark: str


def rows(findings: Iterable[Finding]) -> Counter[Acceptance]:
    return Counter(
        Acceptance(place.path, finding.rule, place.term, mark)
        for finding in findings
        for place, mark in zip(finding.blamed, finding.marks, strict=True)
    )


def location(collection: Collection) -> Path:
    return jsonl.nearest(NAME, collection.paths, collection.config) or Path.cwd() / NAME


def stored(collection: Collection) -> Counter[Acceptance]:
    file = location(collection)
    return Counter(
        row._replace(path=relative(file.parent / row.path)) for row in jsonl.read(file, Acceptance, "baseline")
    )


def save(collection: Collection, kept: Counter[Acceptance]) -> None:
    file = location(collection)
    moved = sorted(row._replace(path=way(row.path, file.parent)) for row in kept.elements())
    storage.write(file, jsonl.lines(moved, with_version=True))


def accepted(findings: list[Finding], known: Counter[Acceptance], collection: Collection) -> set[str]:
    """The fingerprints of the findings that the rows cover. Each row is spent once, so a second copy is new."""
    left, missing = known.copy(), {}
    for finding in findings if known else ():
        needed = rows([finding])
        # Subtracting one Counter from another would look at every row that is left.
        missing[finding.fingerprint] = +Counter({row: count - left[row] for row, count in needed.items()})
        for row, count in needed.items():
            left[row] = max(0, left[row] - count)
    by_path = defaultdict(list)
    for row in left.elements():
        by_path[row.path].append(row)
    for finding in (each for each in findings if by_path and missing[each.fingerprint]):
        _spend_renamed(finding, missing[finding.fingerprint], by_path, collection)
    moved = Counter(row.mark for path, each in by_path.items() for row in _departed(path, each, collection))
    if moved:
        # A row that has followed its entry to a file outside the paths is spent there.
        moved -= Counter(row.mark for row in (rows(collection.findings_elsewhere()) - known).elements())
    found = set()
    for fingerprint, needed in missing.items():
        marks = Counter(row.mark for row in needed.elements())
        if all(moved[mark] >= count for mark, count in marks.items()):
            moved.subtract(marks)
            found.add(fingerprint)
    return found


def _spend_renamed(
    finding: Finding, needed: Counter[Acceptance], unspent: dict[str, list[Acceptance]], collection: Collection
) -> None:
    """A row covers the same fault under another term, if its own term has gone from the file."""
    places: list[Finding | Related] = [finding, *finding.related]
    for place, mark in zip(places, finding.marks, strict=False):
        path = place.location.path
        row = Acceptance(path, finding.rule, place.term, mark)
        if not needed[row] or not unspent.get(path) or path not in collection.analyses:
            continue
        analysis = collection.analyses[path]
        text = analysis.document.text[slice(*analysis.document.span(place.location))]
        for old in (each for each in unspent[path] if each.rule == row.rule):
            is_same = old.mark == mark_of(old.rule, old.term, old.term if text == place.term else text)
            if is_same and all(note.term != old.term for note in analysis.notes):
                unspent[path].remove(old)
                needed[row] -= 1
                break


def _departed(path: str, unspent: list[Acceptance], collection: Collection) -> list[Acceptance]:
    """The rows whose findings are known to have left their file, and so may stand for the same ones elsewhere."""
    if path not in collection.analyses:
        return [] if os.path.exists(path) else unspent
    terms = set() if path in collection.chosen else {note.term for note in collection.analyses[path].notes}
    return [row for row in unspent if row.term not in terms]


def unjudged(known: Counter[Acceptance], collection: Collection) -> Counter[Acceptance]:
    """The rows of files that were not read and rules that were not run, which may still hold."""
    # A finding may span files, so any row may depend on the part that was missed.
    if not collection.is_whole:
        return known

    def is_outside(path: str) -> bool:
        return path not in collection.chosen and not collection.config.root and os.path.exists(path)

    return Counter(row for row in known.elements() if is_outside(row.path) or row.rule.startswith(collection.rules_off))
