"""What can be done about a finding, each with its writes worked out beforehand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from curate.analysis.concepts import concepts
from curate.edit import merge, removal
from curate.edit.proof import Edit
from curate.edit.writes import Write
from curate.engine.collection import Collection
from curate.engine.reviewed import Row, is_paired
from curate.model.errors import CurateError
from curate.model.finding import Finding
from curate.model.note import Note

# These say only that the answer is missing, so their text need not stay.
_PLACEHOLDERS = ("stub/placeholder", "stub/house", "stub/todo", "stub/repeats-term")


class Choice(NamedTuple):
    label: str
    writes: list[Write]
    preview: str = ""


class Question:
    """`choices` are by key. `withheld` gives the reason for each label that is not offered."""

    def __init__(self, collection: Collection, finding: Finding) -> None:
        self.collection, self.finding = collection, finding
        self.choices: dict[str, Choice] = {}
        self.withheld: dict[str, str] = {}
        self.notes = [collection.analyses[finding.location.path].notes[finding.entry]] if finding.entry >= 0 else []
        if is_paired(finding) and (pair := collection.reviewed.open_pair(finding, collection.analyses)):
            self.notes = list(pair)
            self._pair(*pair)
        elif finding.family == "stub" and self.notes:
            self._stub(self.notes[0])
        if finding.fix and finding.entry >= 0:
            path, edit = finding.location.path, Edit(finding.entry, finding.fix.span, finding.fix.replacement)
            old = collection.analyses[path].document.text[slice(*edit.span)]
            self._offer("a", "accept", lambda: merge.replace(collection, path, edit), f"{old}  →  {edit.text}")
            if finding.rule == "spelling/typo":
                self._offer("w", "add the word", lambda: [self._word(old)])

    def _offer(self, key: str, label: str, writes: Callable[[], list[Write]], preview: str = "") -> None:
        try:
            self.choices[key] = Choice(label, writes(), preview)
        except CurateError as error:
            self.withheld[label] = str(error)

    def _pair(self, left: Note, right: Note) -> None:
        ways = [("1", left, right), ("2", right, left)]
        if self.finding.rule == "duplicate/file":
            self.withheld["merge"] = "this is about whole files; delete or exclude one"
            ways = []
        elif self.finding.family == "conflict":
            self.withheld["merge"] = "the entry would contradict itself"
        for key, kept, gone in ways:
            if self.finding.family == "duplicate" and "m" not in self.choices:
                added = merge.addition(kept, gone)
                preview = f"adds: {added}" if added else "adds nothing, as it says it all"
                self._offer("m", f"merge into {key}", partial(merge.merge, self.collection, kept, gone), preview)
        for key, kept, gone in ways:
            self._offer(key, f"keep only {key}", partial(merge.drop, self.collection, kept, gone))
        self._offer("d", "distinct", lambda: [self._record(Row(distinct=self.collection.reviewed.pair(left, right)))])

    def _stub(self, note: Note) -> None:
        body = note.entry.body.text
        is_bare = note.is_stub and len(body.split()) < 5 and not removal.HISTORY.search(body)
        replacing = is_bare and self.finding.rule in _PLACEHOLDERS
        verb = f"writes in place of “{body}”" if replacing and body else "adds"
        group = next((group for group in self.collection.judge.index.derive(concepts) if note in group), [])
        written = [each for each in group if each is not note and not each.is_stub and not each.is_refuted]
        # An id must stay with one card.
        written = [each for each in written if not removal.HISTORY.search(each.entry.body.text)]
        offers = [("c", f"copy from {each.path}", each.entry.body.text) for each in written[:1]]
        if known := self.collection.context.library.knowledge.get(note.concept):
            offers.append(("p", "use the pack", " ".join(f"{fact.removesuffix('.')}." for fact in known.facts)))
        for key, label, text in offers:
            if text and text not in body:
                self._offer(key, label, partial(merge.fill, self.collection, note, text, replacing), f"{verb}: {text}")

    def _word(self, word: str) -> Write:
        config = self.collection.config
        if config.settings.word_lists:
            return Write.appending(config.resolve(config.settings.word_lists[0]), f"{word}\n")
        return self._record(Row(word=word))

    def _record(self, row: Row) -> Write:
        return Write.appending(self.collection.reviewed.file, self.collection.reviewed.lines(row))
