"""What a model may be asked to write, and the drafts that the record has for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from curate.analysis.proofreading.pieces import pieces
from curate.model.analysis import Analysis
from curate.model.finding import SUBSTANCE, Finding
from curate.model.note import Note
from curate.model.proofreading import RecordRow

# An exact copy and a short answer need no new text. A circle, a field or a TODO is the author's to fill in.
_NEEDS_NO_TEXT = ("duplicate/exact", "duplicate/file", "stub/thin", "stub/circular", "stub/field", "stub/todo")


class Gap(NamedTuple):
    """A stub that lacks an answer, or duplicates that lack one text. The `key` changes when any of them is edited."""

    finding: Finding
    notes: list[Note]
    key: str
    row: RecordRow | None

    @property
    def is_merge(self) -> bool:
        return len(self.notes) > 1

    @property
    def draft(self) -> str:
        return self.row.draft.text if self.row and self.row.draft else ""


def key_of(notes: Iterable[Note]) -> str:
    return "+".join(sorted(piece.digest for note in notes for piece in pieces(note)))


def gaps(findings: Sequence[Finding], analyses: Mapping[str, Analysis], rows: Iterable[RecordRow]) -> Iterator[Gap]:
    """Each entry is in one at most. Entries with a known mistake are not merged, as its finding could be lost.

    A stub that is only suspected counts too: a model can tell the heading `Covalent bond` from `Misc`, and may decline.
    """
    drafted = {row.draft.key: row for row in rows if row.draft}
    standing = [each for each in findings if not each.is_suggestion and each.entry >= 0]
    wrong = {(path, entry) for each in standing if each.family in SUBSTANCE for path, entry, _ in each.blamed}
    suspected = [each for each in findings if each.is_suggestion and each.entry >= 0 and not each.in_draft]
    taken: set[tuple[str, int]] = set()
    for family, candidates in (("duplicate", standing), ("stub", standing + suspected)):
        for finding in (each for each in candidates if each.family == family):
            places = {(path, entry) for path, entry, _ in finding.blamed}
            is_merge = family == "duplicate"
            if finding.rule in _NEEDS_NO_TEXT or finding.fix or is_merge != (len(places) > 1):
                continue
            if places.isdisjoint(taken) and not (is_merge and places & wrong):
                taken |= places
                notes = [analyses[path].notes[entry] for path, entry in sorted(places)]
                yield Gap(finding, notes, key := key_of(notes), drafted.get(key))
