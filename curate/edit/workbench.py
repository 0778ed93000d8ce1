"""A collection as it was read, and what edits would make of its files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from curate.edit.anki.notes import PackageNotes
from curate.edit.links import Links
from curate.edit.proof import Edit, Editor
from curate.edit.saved import Saved, TextFile
from curate.edit.writes import Write, contents, stale
from curate.engine.collection import Collection
from curate.engine.policy.gaps import Gap, gaps
from curate.engine.policy.selection import graded
from curate.model.errors import CurateError
from curate.model.note import Note
from curate.model.passage import Span

# Edits, with their files, that are made together or not at all.
Way = list[tuple[str, Edit]]
# Formats differ in how a thing is written, so a plan has several ways. The first that proves itself is taken.
Plan = list[Way]


class Workbench:
    """Of the Anki packages, only the `decks` may be edited."""

    def __init__(self, collection: Collection, decks: Sequence[str] = ()) -> None:
        self.collection, self._decks = collection, decks
        self._editors: dict[str, Editor] = {}

    @cached_property
    def links(self) -> Links:
        return Links(self.collection)

    @cached_property
    def drafts(self) -> dict[str, Gap]:
        """The gaps that a model has drafted a text for, by the fingerprints of their findings."""
        collection, rows = self.collection, [row for row in self.collection.record.rows if row.draft]
        found = gaps(graded(collection.findings, collection.config), collection.analyses, rows) if rows else ()
        return {gap.finding.fingerprint: gap for gap in found if gap.draft}

    def editor(self, path: str) -> Editor:
        if path not in self._editors:
            self._editors[path] = Editor(self.collection.analyses[path], self._saved(path), self.collection.record_bug)
        return self._editors[path]

    def package(self, note: Note) -> PackageNotes | None:
        """The one that holds the note, if any does."""
        saved = self.editor(note.path).saved if note.format == "anki" else None
        return saved if isinstance(saved, PackageNotes) else None

    def reviews(self, note: Note) -> int:
        return package.reviews[note.number] if note.path in self._decks and (package := self.package(note)) else 0

    def _saved(self, path: str) -> Saved:
        analysis, conventions = self.collection.analyses[path], self.collection.context.conventions
        if analysis.document.format == "anki" and path not in self._decks:
            raise CurateError(f"a package is never changed in place; run 'curate review {path} --out fixed.apkg'")
        unsaved = self.collection.unsaved
        if (data := unsaved[path] if path in unsaved else contents(path)) is None:
            raise stale(path)
        if analysis.document.format == "anki":
            return PackageNotes(analysis, data, conventions.names)
        return TextFile(analysis.document, data, conventions)

    def apply(self, ways: Iterable[Way]) -> tuple[dict[str, str], dict[tuple[str, Edit], Span]]:
        """The new text of each file, and the place there of each edit that proved itself."""
        by_path = defaultdict(list)
        for path, edit in (pair for way in ways for pair in way):
            by_path[path].append(edit)
        applied = {path: self.editor(path).apply(edits) for path, edits in by_path.items()}
        places = {(path, edit): span for path, (_, made) in applied.items() for edit, span in made.items()}
        return {path: text for path, (text, made) in applied.items() if made}, places

    def proved(self, plans: Sequence[Plan]) -> tuple[dict[str, str], dict[int, Way]]:
        """The new texts, and the way of each plan that they carry out, by its number."""
        untried = {number: plan for number, plan in enumerate(plans) if plan}
        while True:
            ways = {number: plan[0] for number, plan in untried.items()}
            texts, made = self.apply(ways.values())
            failed = {number for number, way in ways.items() if not all(pair in made for pair in way)}
            if not failed:
                return texts, ways
            untried = {number: rest for number, plan in untried.items() if (rest := plan[number in failed :])}

    def writes(self, plans: Sequence[Plan]) -> tuple[list[Write], list[int]]:
        """With the numbers of the plans that they carry out. Text is added before an entry is removed."""
        texts, ways = self.proved(plans)
        losing = {path for way in ways.values() for path, edit in way if edit.text is None}
        return [self.write(path, texts[path]) for path in sorted(texts, key=losing.__contains__)], [*ways]

    def write(self, path: str, text: str) -> Write:
        saved = self.editor(path).saved
        return Write(path, saved.data, saved.encoded(text))
