"""Completeness and correctness, defined once for the terminal, the gate and the report."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from curate.model.finding import SUBSTANCE, Finding
from curate.model.formula import STATUSES, Status
from curate.model.note import Note

# These find an entry unwritten after it was analysed alone.
_UNWRITTEN = ("stub/house", "stub/dead-end", "stub/proofread")

State = Literal["confirmed", "proofread", "faulty", "unchecked", "stub"]
# What the states of a written entry are called.
PARTS: dict[State, str] = {
    "confirmed": "confirmed",
    "proofread": "proofread",
    "faulty": "faulty",
    "unchecked": "not checked",
}


class Scores(Struct, frozen=True, omit_defaults=True):
    """`complete` entries are well-formed and no stubs. `correct` ones are written, and have no known fault.

    The correct ones with a verified formula or a person's word are `confirmed`, which is None in an old history.
    Those of the rest that a model has read as they are now are `proofread`.
    """

    entries: int
    complete: int
    written: int
    correct: int
    formulas: dict[Status, int]
    confirmed: int | None = None
    proofread: int = 0

    @property
    def faulty(self) -> int:
        return self.written - self.correct

    @property
    def unchecked(self) -> int | None:
        return None if self.confirmed is None else self.correct - self.confirmed - self.proofread

    @property
    def completeness(self) -> float | None:
        return self.complete / self.entries if self.entries else None

    @property
    def correctness(self) -> float | None:
        """The share with no known fault, whether or not they could be checked."""
        return self.correct / self.written if self.written else None

    def parts(self) -> dict[State, str]:
        """Correctness, as a person reads it. Those who use no model are not told of one."""
        counts = {state: getattr(self, state) for state in PARTS if state != "proofread" or self.proofread}
        return {state: f"{count:,} {PARTS[state]}" for state, count in counts.items() if count is not None}


class Faults:
    """The families of the errors and warnings on each entry.

    `reader` gives the model that proofread one, and `is_vouched_for` whether a person has confirmed it.
    """

    def __init__(
        self, findings: Iterable[Finding], reader: Callable[[Note], str], is_vouched_for: Callable[[Note], bool]
    ) -> None:
        self._reader, self._is_vouched_for = reader, is_vouched_for
        self._found: dict[tuple[str, int], set[str]] = {}
        self._unwritten: set[tuple[str, int]] = set()
        for finding in (finding for finding in findings if not finding.is_suggestion or finding.rule == "stub/draft"):
            if finding.rule in _UNWRITTEN:
                self._unwritten.add((finding.location.path, finding.entry))
            for place in finding.blamed if finding.family == "conflict" else finding.blamed[:1]:
                self._found.setdefault((place.path, place.entry), set()).add(finding.family)

    def judged(self, note: Note) -> tuple[State, bool]:
        """The entry's state, and whether it is complete."""
        families = self._found.get((note.path, note.number), frozenset[str]())
        if (note.path, note.number) in self._unwritten or ("stub" in families and note.is_stub):
            return "stub", False
        is_complete = families.isdisjoint(("schema", "stub"))
        if not families.isdisjoint(SUBSTANCE):
            return "faulty", is_complete
        if any(checked.status == "verified" for checked in note.formulas) or self._is_vouched_for(note):
            return "confirmed", is_complete
        return "proofread" if self._reader(note) else "unchecked", is_complete

    def score(self, notes: list[Note]) -> Scores:
        judged = [self.judged(note) for note in notes if note.is_entry]
        states = Counter(state for state, _ in judged)
        statuses = Counter(checked.status for note in notes for checked in note.formulas)
        return Scores(
            entries=len(judged),
            complete=sum(is_complete for _, is_complete in judged),
            written=len(judged) - states["stub"],
            correct=states["confirmed"] + states["proofread"] + states["unchecked"],
            formulas={status: statuses[status] for status in STATUSES},
            confirmed=states["confirmed"],
            proofread=states["proofread"],
        )


def percent(share: float | None) -> str:
    """Rounded down, so that 100% means all."""
    return "n/a" if share is None else f"{int(round(share * 1000, 6)) / 10:g}%"
