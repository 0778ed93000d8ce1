"""The snapshots of earlier reports, and the file that keeps them."""

import os
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from curate.engine import storage
from curate.engine.collection import Collection
from curate.engine.discovery import relative
from curate.engine.result import Result
from curate.engine.scores import Scores
from curate.model.errors import CurateError
from curate.model.finding import SEVERITIES
from curate.model.formula import STATUSES
from curate.model.paths import way
from curate.output import data

NAME = "history.json"
_VERSION = 1


class Snapshot(Struct, frozen=True):
    """`date` is an ISO day. `findings` counts those of each severity, accepted or not."""

    date: str
    scores: Scores
    findings: dict[str, int]

    def __post_init__(self) -> None:
        if date.fromisoformat(self.date).isoformat() != self.date:
            raise ValueError("a date is not YYYY-MM-DD")
        # Earlier versions counted definitions as unchecked.
        if set(self.findings) != set(SEVERITIES) or {*self.scores.formulas, "defined"} != set(STATUSES):
            raise ValueError("a count is missing")

    def repeats(self, other: "Snapshot") -> bool:
        return (self.scores, self.findings) == (other.scores, other.findings)


class Scope(Struct, frozen=True, omit_defaults=True):
    """What a run looked at. `paths` are from the report's folder; the rest are options that override the config."""

    paths: list[str]
    select: list[str] = []
    ignore: list[str] = []
    grammar: bool | None = None
    deep: bool | None = None


class Trend(Struct, frozen=True, forbid_unknown_fields=True):
    """The runs of one scope.

    `open` labels the errors and warnings of the last snapshot by fingerprint. `new` (fingerprints) and `fixed`
    (labels) say how it differs from the one before, so that a repeated run can tell the same story.
    """

    scope: Scope
    snapshots: list[Snapshot] = []
    open: dict[str, str] = {}
    new: list[str] = []
    fixed: list[str] = []


class _Header(Struct):
    version: int


class _File(_Header, forbid_unknown_fields=True):
    trends: list[Trend]


def scope(collection: Collection, folder: Path, select: Sequence[str], ignore: Sequence[str]) -> Scope:
    paths = {way(path.resolve(), folder.resolve()) for path in collection.paths}
    settings = collection.config.settings
    extras = (collection.grammar, settings.grammar.enabled), (collection.deep, settings.deep.enabled)
    grammar, deep = (None if is_on == usually else is_on for is_on, usually in extras)
    names = sorted(path.encode(errors="replace").decode() for path in paths)
    return Scope(names, sorted(set(select)), sorted(set(ignore)), grammar, deep)


def day(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()


def today() -> str:
    fixed = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return day(int(fixed)) if fixed else datetime.now(UTC).date().isoformat()
    except (ValueError, OverflowError, OSError) as error:
        raise CurateError(f"SOURCE_DATE_EPOCH must be a time in seconds, not '{fixed}'") from error


def advanced(trend: Trend, result: Result, when: str) -> Trend:
    """The trend, ending in the result's state."""
    found = [*result.findings, *result.accepted]
    counts = Counter(finding.severity for finding in found)
    labels = {
        each.fingerprint: f"{each.term[:80] or each.location.path} ({each.rule})"
        for each in sorted(found, key=lambda each: each.fingerprint)
        if each.severity != "info"
    }
    last = trend.snapshots[-1] if trend.snapshots else None
    # Clocks and commit dates can run backwards; a trend cannot.
    now = Snapshot(max(when, last.date) if last else when, result.scores, {name: counts[name] for name in SEVERITIES})
    if last is None:
        return Trend(trend.scope, [now], labels)
    if now.repeats(last) and labels.keys() == trend.open.keys():
        return trend
    new = [key for key in labels if key not in trend.open]
    fixed = sorted(label for key, label in trend.open.items() if key not in labels)
    return Trend(trend.scope, [*trend.snapshots, now], labels, new, fixed)


def load(folder: Path) -> list[Trend]:
    file = folder / NAME
    try:
        if not file.exists():
            return []
        text = file.read_text("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).version
        if version > _VERSION:
            raise CurateError(f"{relative(file)} was written by a newer curate; upgrade to add to it")
        return msgspec.json.decode(text, type=_File).trends
    except OSError as error:
        raise CurateError(f"cannot read {relative(file)}: {str(error.strerror).lower()}") from error
    except (ValueError, msgspec.DecodeError) as error:
        raise CurateError(f"{relative(file)} is damaged ({error}); restore it, or delete it to start again") from error


def save(folder: Path, trends: list[Trend], trend: Trend) -> None:
    """Puts `trend` in place of the one with its scope."""
    if trend not in trends:
        kept = [trend if each.scope == trend.scope else each for each in trends]
        text = data.dumps(_File(_VERSION, kept if trend in kept else [*kept, trend]))
        storage.write(folder / NAME, f"{text}\n".encode())
