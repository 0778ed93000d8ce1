"""What a review has settled: distinct pairs, words that are meant, findings that are fine, confirmed entries."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from pathlib import Path

from msgspec import Struct

from curate.config import Config
from curate.engine.cache.digests import digest
from curate.engine.files import jsonl
from curate.model.analysis import Analysis
from curate.model.finding import Finding
from curate.model.formats import is_package
from curate.model.note import Note
from curate.model.paths import way
from curate.model.proofreading import unmarked

NAME = "curate-reviewed.jsonl"

# A path from the file's folder, a term and a digest of the body, so that a rewritten entry is judged anew.
SettledEntry = tuple[str, str, str]


class Settlement(Struct, frozen=True, omit_defaults=True):
    distinct: tuple[SettledEntry, ...] = ()
    word: str = ""
    # For each entry that the finding blames: a path, a rule, a term and a mark, as in the baseline.
    fine: tuple[tuple[str, str, str, str], ...] = ()
    confirmed: SettledEntry | None = None


class Reviewed:
    """The file lies beside the config or, with none, at or above the paths. It never marks a collection's root."""

    def __init__(self, paths: list[Path], config: Config) -> None:
        self.file = jsonl.home(NAME, paths, config)
        rows = list(jsonl.read(self.file, Settlement, "review"))
        self._pairs = {_anywhere(row.distinct) for row in rows if row.distinct}
        self._fine = {_anywhere(row.fine) for row in rows if row.fine}
        self._confirmed = {_anywhere([row.confirmed]) for row in rows if row.confirmed}
        self._words = {row.word.lower() for row in rows if row.word}

    def distinct(self, *notes: Note) -> Settlement:
        return Settlement(distinct=tuple(sorted(map(self._side, notes))))

    def fine(self, finding: Finding) -> Settlement:
        places = zip(finding.blamed, finding.marks, strict=True)
        return Settlement(
            fine=tuple((way(each.path, self.file.parent), finding.rule, each.term, mark) for each, mark in places)
        )

    def confirmed(self, note: Note) -> Settlement:
        return Settlement(confirmed=self._side(note))

    def is_confirmed(self, note: Note) -> bool:
        return bool(self._confirmed) and _anywhere([self._side(note)]) in self._confirmed

    def open_pair(self, finding: Finding, analyses: Mapping[str, Analysis]) -> tuple[Note, Note] | None:
        """The first pair of a duplicate or a conflict that is not marked as distinct, if there is one."""
        others = ((each.location.path, each.entry) for each in finding.related[: max(1, len(finding.marks) - 1)])
        places = sorted([(finding.location.path, finding.entry), *others])
        notes = [analyses[path].notes[number] for path, number in places]
        pairs = combinations(notes, 2)
        return next((pair for pair in pairs if _anywhere(self.distinct(*pair).distinct) not in self._pairs), None)

    def is_fine(self, finding: Finding) -> bool:
        return bool(self._fine) and _anywhere(self.fine(finding).fine) in self._fine

    def settles(self, finding: Finding, analyses: Mapping[str, Analysis]) -> bool:
        if self._words and finding.rule == "spelling/typo" and finding.fix:
            return analyses[finding.location.path].document.text[slice(*finding.fix.span)].lower() in self._words
        return bool(self._pairs) and is_paired(finding) and not self.open_pair(finding, analyses)

    def lines(self, rows: Iterable[Settlement]) -> str:
        """What to append to the file to record the rows."""
        return jsonl.lines(rows, with_version=not self.file.exists()).decode()

    def _side(self, note: Note) -> SettledEntry:
        said = " ".join(unmarked(note.entry.body.shown()).split())
        path = way(note.path, self.file.parent)
        return path, note.term, digest(said.encode(errors="replace"))[:12]


def _anywhere(places: Iterable[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
    """A package is only one export of a deck, and the next may have another name."""
    return tuple(sorted(("" if is_package(path) else path, *rest) for path, *rest in places))


def is_paired(finding: Finding) -> bool:
    return finding.family in ("duplicate", "conflict") and bool(finding.related)
