"""What a branch has done to the definitions, and to what hides findings, as Markdown for a pull request."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from curate.engine import baseline
from curate.engine.collection import Collection
from curate.engine.files import git
from curate.engine.files.discovery import relative
from curate.engine.policy.suppression import written_in
from curate.model.note import Note
from curate.model.wording import counted
from curate.readers.comments import text_without_comments, without_comments
from curate.report.escaping import markdown

# GitHub refuses a summary of over 1 MB.
_MOST_ROWS = 200
_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\([^()]*\)")
_LEAD = 60
_OWNERS = ("owner", "maintainer", "steward")


class Change(NamedTuple):
    old: Note | None
    new: Note | None


def render(collection: Collection, since: str) -> Iterator[str]:
    revision = git.branch_point(since, collection.repository)
    before = collection.at(revision)
    changes, hiding = _changes(before.entries, collection.entries), list(_suppressions(before, collection, revision))
    yield f"## {counted(len(changes), 'definition')} changed\n"
    if changes:
        yield "| Term | Change | Owner | Before | After |\n| --- | --- | --- | --- | --- |"
        yield from _cut([f"| {' | '.join(map(markdown, _cells(change)))} |" for change in changes])
    yield "\n## New suppressions and settings\n"
    yield from _cut([f"- {markdown(line)}" for line in hiding]) or ["None."]


def _cut(lines: list[str]) -> list[str]:
    return lines[:_MOST_ROWS] + [f"\nAnd {len(lines) - _MOST_ROWS:,} more."] * (len(lines) > _MOST_ROWS)


def _answer(note: Note) -> str:
    """Without the addresses of its links, which change whenever a term moves."""
    return " ".join(_LINK.sub(r"\1", without_comments(note.entry.body).text).split())


def _changes(before: list[Note], now: list[Note]) -> list[Change]:
    """Entries are paired by all that they say, then by term, and then by answer. One that only moved is no change."""
    found: list[Change] = []
    for key in (lambda note: (note.term, _answer(note), _fields(note)), lambda note: note.key, _answer):
        waiting: dict[object, list[Note]] = {}
        for note in reversed(before):
            waiting.setdefault(repr(key(note)), []).append(note)
        pairs = [Change(same.pop() if (same := waiting.get(repr(key(note)))) else None, note) for note in now]
        found += [pair for pair in pairs if pair.old and _differences(pair)]
        before, now = (
            [note for left in waiting.values() for note in left],
            [new for old, new in pairs if new and not old],
        )
    return [*found, *(Change(None, note) for note in now), *(Change(note, None) for note in before)]


def _fields(note: Note) -> list[tuple[str, str]]:
    values = sorted(note.entry.fields.items())
    said = ((name, ", ".join(map(str, value)) if isinstance(value, list) else str(value)) for name, value in values)
    return [(name, text_without_comments(value)) for name, value in said]


def _differences(change: Change) -> list[str]:
    old, new = change
    if not old or not new:
        return ["added" if new else "removed"]
    was, now = dict(_fields(old)), dict(_fields(new))
    fields = (name for name in was | now if was.get(name) != now.get(name))
    return [
        *[f"renamed from {old.term}"] * (old.term != new.term),
        *["reworded"] * (_answer(old) != _answer(new)),
        *(f"{name}: {was.get(name, 'none')} → {now.get(name, 'none')}" for name in fields),
    ]


def _cells(change: Change) -> list[str]:
    sides = [note for note in change if note]
    owners = dict.fromkeys(value for note in sides for name, value in _fields(note) if name.lower() in _OWNERS)
    answers = [_answer(note) if note else "" for note in change]
    # A cell is cut short, so it starts a little before the first difference.
    start = answers[0].rfind(" ", 0, max(0, Prefix.similarity(*answers) - _LEAD)) + 1
    shown = ("…" * bool(start) + each[start:] if answers[0] != answers[1] else "" for each in answers)
    return [sides[-1].term, "; ".join(_differences(change)), ", ".join(owners), *shown]


def _suppressions(before: Collection, now: Collection, revision: str) -> Iterator[str]:
    """New comments that hide findings, new lines of the baseline and the review's record, and any edit of a setting."""
    old = Counter(found for each in before.analyses.read(before.files) for _, found in written_in(each))
    for analysis in now.analyses.read(now.files):
        for line, found in written_in(analysis):
            old[found] -= 1
            if old[found] < 0:
                yield f"{analysis.document.path}:{line}: {found}"
    config = now.config
    for file in (baseline.location(now), now.reviewed.file):
        yield from _edits(file, revision, now.repository, "+")
    trusted = set(map(config.resolve, config.settings.trusted))
    for file in filter(None, (config.file, *(each for each in config.referenced_files() if each not in trusted))):
        yield from _edits(file, revision, now.repository, "+-")


def _edits(file: Path, revision: str, repository: Path, signs: str) -> Iterator[str]:
    for sign, line in git.changed_lines(file, revision, repository):
        if sign in signs and line.strip():
            yield f"{relative(file)}: {'added' if sign == '+' else 'removed'} {line.strip()}"
