"""The snapshots of earlier reports, and the file that keeps them."""

import os
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

import curate
from curate.engine.cache.digests import digest
from curate.engine.collection import Collection
from curate.engine.files import storage
from curate.engine.files.discovery import relative
from curate.engine.policy.scores import Scores
from curate.engine.result import Result
from curate.model.errors import CurateError
from curate.model.finding import SEVERITIES, Finding
from curate.model.formula import STATUSES
from curate.model.paths import way
from curate.output import data

NAME = "history.json"
_VERSION = 2
# What only shows or applies the findings cannot move a score.
_NO_JUDGES = ("cli", "edit", "output", "report", "server")


Cause = Literal["notes", "curate", "either"]
CAUSES: dict[Cause, str] = {
    "notes": "",
    "curate": "The notes are the same: any change comes from a new version of curate.",
    "either": "curate is of a new version too, so a change may come from that, and not from the notes.",
}


class Snapshot(Struct, frozen=True, omit_defaults=True):
    """`date` is an ISO day. `findings` counts those of each severity, accepted or not.

    `curate` identifies the version that took it. It has the `same_notes` as the one before if no file differed.
    """

    date: str
    scores: Scores
    findings: dict[str, int]
    curate: str = ""
    same_notes: bool = False

    def __post_init__(self) -> None:
        if date.fromisoformat(self.date).isoformat() != self.date:
            raise ValueError("a date is not YYYY-MM-DD")
        # Earlier versions counted definitions as unchecked.
        if set(self.findings) != set(SEVERITIES) or {*self.scores.formulas, "defined"} != set(STATUSES):
            raise ValueError("a count is missing")

    def repeats(self, other: "Snapshot") -> bool:
        return (self.scores, self.findings) == (other.scores, other.findings)

    def cause(self, before: "Snapshot") -> Cause:
        """Whether a change since the snapshot before comes from the notes, from curate, or may be from either."""
        return "notes" if self.curate == before.curate else "curate" if self.same_notes else "either"

    def moved_by(self, before: "Snapshot") -> Cause | None:
        now, then = self.scores, before.scores
        is_level = (now.completeness, now.correctness) == (then.completeness, then.correctness)
        return None if is_level and then.confirmed in (None, now.confirmed) else self.cause(before)


class Known(Struct, frozen=True, array_like=True, order=True):
    """What is kept of a finding, to name it once it is gone. Version 1 kept only the `label`."""

    term: str
    rule: str
    severity: str = ""
    path: str = ""
    message: str = ""

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        path = finding.location.path
        return cls(finding.term[:80] or path, finding.rule, finding.severity, path, finding.message[:300])

    @classmethod
    def from_label(cls, label: str) -> "Known":
        term, _, rule = label.removesuffix(")").rpartition(" (")
        return cls(term, rule)

    @property
    def label(self) -> str:
        return f"{self.term} ({self.rule})"


class Coverage(Struct, frozen=True, omit_defaults=True):
    """What a run looked at. `paths` are from the report's folder; the rest are options that override the config."""

    paths: list[str]
    select: list[str] = []
    ignore: list[str] = []
    grammar: bool | None = None
    deep: bool | None = None


class Trend(Struct, frozen=True, forbid_unknown_fields=True):
    """The runs of one scope.

    `open` has the errors and warnings of the last snapshot by fingerprint. `new` (fingerprints) and `fixed` say how it
    differs from the one before, so that a repeated run can tell the same story. `notes` is the version last seen.
    """

    scope: Coverage
    snapshots: list[Snapshot] = []
    open: dict[str, Known] = {}
    new: list[str] = []
    fixed: list[Known] = []
    notes: str = ""

    def causes(self) -> list[Cause | None]:
        """What moved the scores of each snapshot."""
        return [None, *(now.moved_by(before) for before, now in pairwise(self.snapshots))]


class _Header(Struct):
    version: int


class _File(_Header, forbid_unknown_fields=True):
    trends: list[Trend]


def scope(collection: Collection, folder: Path, select: Sequence[str], ignore: Sequence[str]) -> Coverage:
    paths = {way(path.resolve(), folder.resolve()) for path in collection.paths}
    settings = collection.config.settings
    extras = (collection.grammar, settings.grammar.enabled), (collection.deep, settings.deep.enabled)
    grammar, deep = (None if is_on == usually else is_on for is_on, usually in extras)
    names = sorted(path.encode(errors="replace").decode() for path in paths)
    return Coverage(names, sorted(set(select)), sorted(set(ignore)), grammar, deep)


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
    found = result.every_finding
    counts = Counter(finding.severity for finding in found)
    known = {each.fingerprint: Known.of(each) for each in found if not each.is_suggestion}
    known, notes = dict(sorted(known.items())), result.collection.version
    last = trend.snapshots[-1] if trend.snapshots else None
    # Clocks and commit dates can run backwards; a trend cannot.
    day = max(when, last.date) if last else when
    totals: dict[str, int] = {name: counts[name] for name in SEVERITIES}
    now = Snapshot(day, result.scores, totals, _own_version(), same_notes=notes == trend.notes)
    if last is None:
        return Trend(trend.scope, [now], known, notes=notes)
    if now.repeats(last) and now.curate == last.curate and known.keys() == trend.open.keys():
        return replace(trend, notes=notes)
    new = [key for key in known if key not in trend.open]
    # A wrong formula that was retyped, and is wrong still, has another fingerprint.
    reworded = {known[key] for key in new}
    fixed = sorted(each for key, each in trend.open.items() if key not in known and each not in reworded)
    return Trend(trend.scope, [*trend.snapshots, now], known, new, fixed, notes)


@cache
def _own_version() -> str:
    """The version, with a digest of the code and data that judge notes, as installs from git share one number."""
    top = Path(curate.__file__).parent
    files = (path for path in top.glob("*/**/*.*") if path.suffix in (".py", ".toml", ".txt"))
    judges = sorted(path.read_text("utf-8") for path in files if path.relative_to(top).parts[0] not in _NO_JUDGES)
    return f"{curate.__version__}+{digest(*map(str.encode, judges))[:8]}"


def load(folder: Path) -> list[Trend]:
    file = folder / NAME
    try:
        if not file.exists():
            return []
        text = file.read_text("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).version
        if version > _VERSION:
            raise CurateError(f"{relative(file)} was written by a newer curate; upgrade to add to it")
        stored = msgspec.json.decode(text)
        return msgspec.convert(_upgraded(stored) if version == 1 else stored, _File).trends
    except OSError as error:
        raise CurateError(f"cannot read {relative(file)}: {str(error.strerror).lower()}") from error
    except (ValueError, msgspec.DecodeError, LookupError, AttributeError, TypeError) as error:
        raise CurateError(f"{relative(file)} is damaged ({error}); restore it, or delete it to start again") from error


def _upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    for trend in stored["trends"]:
        trend["open"] = {key: Known.from_label(label) for key, label in trend.get("open", {}).items()}
        trend["fixed"] = list(map(Known.from_label, trend.get("fixed", [])))
    return stored


def save(folder: Path, trends: list[Trend], trend: Trend) -> None:
    """Puts `trend` in place of the one with its scope."""
    if trend not in trends:
        kept = [trend if each.scope == trend.scope else each for each in trends]
        text = data.dumps(_File(_VERSION, kept if trend in kept else [*kept, trend]))
        storage.write(folder / NAME, f"{text}\n".encode())
