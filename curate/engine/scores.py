"""Completeness and correctness, defined once for the terminal, the gate and the report."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from curate.model.finding import Finding
from curate.model.formula import STATUSES, Status
from curate.model.note import Note

_INCOMPLETE = ("stub", "schema")
_INCORRECT = ("formula", "fact", "conflict")


class Scores(Struct, frozen=True):
    """`complete` entries are well-formed and no stubs; `correct` ones are written, with nothing found wrong."""

    entries: int
    complete: int
    written: int
    correct: int
    formulas: dict[Status, int]

    @property
    def completeness(self) -> float | None:
        return self.complete / self.entries if self.entries else None

    @property
    def correctness(self) -> float | None:
        return self.correct / self.written if self.written else None


class Faults:
    """The families of the errors and warnings on each entry."""

    def __init__(self, findings: Iterable[Finding], suppressed: Iterable[Finding]) -> None:
        self._meant_stubs = {(each.location.path, each.entry) for each in suppressed if each.family == "stub"}
        self._found: set[tuple[str, int, str]] = set()
        for finding in findings:
            if finding.severity != "info":
                places = finding.blamed if finding.family == "conflict" else finding.blamed[:1]
                self._found |= {(place.path, place.entry, finding.family) for place in places}

    def _has(self, note: Note, families: tuple[str, ...]) -> bool:
        is_stub = note.is_stub and "stub" in families and (note.path, note.number) not in self._meant_stubs
        return is_stub or any((note.path, note.number, family) in self._found for family in families)

    def score(self, notes: list[Note]) -> Scores:
        entries = [note for note in notes if note.is_entry]
        written = [note for note in entries if not self._has(note, ("stub",))]
        statuses = Counter(checked.status for note in notes for checked in note.formulas)
        return Scores(
            entries=len(entries),
            complete=sum(not self._has(note, _INCOMPLETE) for note in entries),
            written=len(written),
            correct=sum(not self._has(note, _INCORRECT) for note in written),
            formulas={status: statuses[status] for status in STATUSES},
        )


def percent(share: float | None) -> str:
    """Rounded down, so that 100% means all."""
    return "n/a" if share is None else f"{int(round(share * 1000, 6)) / 10:g}%"
