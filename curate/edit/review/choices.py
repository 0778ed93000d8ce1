"""What can be done about one finding."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from curate.analysis.pairs.concepts import concepts
from curate.edit import drafts, merge, removal, rewrite
from curate.edit.combine import disagree
from curate.edit.proof import Edit
from curate.edit.review import confirming
from curate.edit.review.hidden import beside
from curate.edit.workbench import Plan, Workbench
from curate.engine.collection import Collection
from curate.engine.policy.gaps import Gap
from curate.engine.policy.reviewed import Settlement, is_paired
from curate.model.errors import CurateError
from curate.model.finding import Finding, Location, Related
from curate.model.note import Note
from curate.model.passage import Passage, Span
from curate.packs.answers import answer

# These say only that the answer is missing.
_UNWRITTEN = ("stub/empty", "stub/placeholder", "stub/house", "stub/todo", "stub/repeats-term", "stub/dead-end")
# A slip in one word is no reason to give up an entry.
_SLIGHT = ("spelling", "grammar", "link", "config")


class Choice(NamedTuple):
    """It has a `plan` for the notes, a `row` to remember, or both. A correction may bring another fault to light."""

    label: str
    plan: Plan = []
    row: Settlement | None = None
    preview: str = ""
    is_correction: bool = False


class Blank(NamedTuple):
    """A part of an entry that a person may type anew, starting from `text` with the cursor at `cursor`."""

    label: str
    note: Note
    passage: Passage
    part: Span
    text: str
    cursor: int


class Question:
    """`choices` and `blanks` are by key. `withheld` gives the reason for each label that is not offered."""

    def __init__(self, bench: Workbench, finding: Finding, keys: str = "") -> None:
        """With `keys`, only those are offered, and their plans are not proved yet."""
        self.bench, self.collection, self.finding, self._keys = bench, bench.collection, finding, keys
        self.choices: dict[str, Choice] = {}
        self.blanks: dict[str, Blank] = {}
        self.withheld: dict[str, str] = {}
        self.notes = blamed(self.collection, finding)[:1]
        if finding.rule == confirming.RULE:
            self._confirming(self.notes[0])
            return
        if gap := bench.drafts.get(finding.fingerprint):
            self._offer("a", "accept the draft", partial(drafts.accepted, bench, gap), described(gap))
        if self.notes and finding.fix:
            self._fix(self.notes[0], Edit(finding.entry, finding.fix.span, finding.fix.replacement))
        if is_paired(finding) and (pair := self.collection.reviewed.open_pair(finding, self.collection.analyses)):
            self.notes = list(pair)
            self._pair(*pair)
        elif self.notes:
            self._single(self.notes[0])
        if "d" not in self.choices or len(finding.marks) > 2:
            self.choices["f"] = Choice("this is fine", row=self.collection.reviewed.fine(finding))

    @property
    def places(self) -> list[Location]:
        """The place of each entry of a pair, or else of the finding."""
        return [location(self.collection, note) for note in self.notes] if self.notes[1:] else [self.finding.location]

    def _offer(self, key: str, label: str, plan: Callable[[], Plan], preview: str = "") -> None:
        if self._keys and key not in self._keys:
            return
        try:
            choice = Choice(label, plan(), None, preview, is_correction=key == "a")
            if not self._keys and not self.bench.proved([choice.plan])[1]:
                raise CurateError("the file would not read as intended afterwards")
            self.choices[key] = choice
        except CurateError as error:
            self.withheld[label] = str(error)

    def _fix(self, note: Note, edit: Edit) -> None:
        old = self.collection.analyses[note.path].document.text[slice(*edit.span)]
        self._offer("a", "accept", lambda: [rewrite.with_links(self.bench, note, edit)], f"{old}  →  {edit.text}")
        if self.finding.rule == "spelling/typo":
            self.choices["w"] = Choice("add the word", row=Settlement(word=old))

    def _confirming(self, note: Note) -> None:
        self._blank("t", "type a correction", note)
        try:
            plan = drafts.confirmed(self.bench, note) if note.is_by_model else []
            self.choices["c"] = Choice("confirm", plan, self.collection.reviewed.confirmed(note), is_correction=True)
        except CurateError as error:
            self.withheld["confirm"] = str(error)

    def _pair(self, left: Note, right: Note) -> None:
        ways = [("1", left, right), ("2", right, left)]
        if self.finding.rule == "duplicate/file":
            self.withheld["merge"] = "this is about whole files; delete or exclude one"
            ways = []
        elif self.finding.family == "conflict":
            self.withheld["merge"] = "the entry would contradict itself"
        if self.finding.family == "duplicate" and not self._keys:
            self._merges(ways)
        for key, kept, gone in ways:
            self._offer(key, f"keep only {key}", partial(self._dropping, [gone], kept))
            self._blank("tT"[key == "2"], f"type in {key}", kept)
        if "b" in self._keys:
            self._offer("b", "keep the better", partial(self._dropping, *spare_copies(self.bench, self.finding)))
        self.choices["d"] = Choice("distinct", row=self.collection.reviewed.distinct(left, right))

    def _merges(self, ways: list[tuple[str, Note, Note]]) -> None:
        """`m` merges into the better entry. If their terms differ, `M` merges into the other. `o` overrides a doubt."""
        for side, kept, gone in sorted(ways, key=lambda way: merge.demerits(self.bench, way[1])):
            key = "M" if "m" in self.choices else "m"
            if key == "m" or (kept.term != gone.term and not kept.is_stub):
                added = merge.addition(self.bench, kept, gone)
                preview = f"adds: {added}" if added else "adds nothing, as it says it all"
                self._offer(key, f"merge into {side}", partial(merge.merge, self.bench, kept, gone), preview)
                if "o" not in self.choices and disagree(kept.entry, gone.entry):
                    anyway = partial(merge.merge_anyway, self.bench, kept, gone)
                    self._offer("o", f"merge into {side} anyway", anyway, preview)

    def _single(self, note: Note) -> None:
        is_bare, twin = is_unwritten(self.finding, note), answer_elsewhere(self.collection, note)
        self._blank("t", "type the answer" if is_bare else "type the correction", note)
        if is_bare and not twin and (text := answer(self.collection.context.library, note.concept)):
            plan = partial(rewrite.with_answer, self.bench, note, text)
            self._offer("p", "use the pack", plan, f"writes: {text}")
        if self.finding.family not in _SLIGHT and note.is_entry and not note.is_draft:
            self._offer("r", "mark as a draft", partial(rewrite.drafted, self.bench, note))
        if self.finding.family not in _SLIGHT:
            preview = f"it is answered at {location(self.collection, twin).name}" if twin else ""
            self._offer("x", "delete", partial(self._dropping, [note], twin), preview)

    def _dropping(self, notes: list[Note], kept: Note | None) -> Plan:
        return [[pair for note in notes for pair in merge.drop(self.bench, note, kept)]] if notes else []

    def _blank(self, key: str, label: str, note: Note) -> None:
        """Offers to retype the lines that the finding marks, or else all of the answer."""
        if self._keys:
            return
        try:
            self.bench.editor(note.path)
        except CurateError as error:
            self.withheld[label] = str(error)
            return
        body, is_bare = note.entry.body, is_unwritten(self.finding, note)
        passage, part, cursor = body, Span(0, len(body.text)), len(body.text)
        # These mark the term only to name the entry.
        is_named = self.finding.family in ("stub", "duplicate", "schema", "review")
        for each in () if is_bare else (body,) if is_named else (body, note.entry.term):
            if marked := self.marked(note, each):
                end = each.text.find("\n", marked.end) % (len(each.text) + 1)
                passage, part, cursor = each, Span(each.text.rfind("\n", 0, marked.start) + 1, end), marked.end
                break
        text = "" if is_bare else passage.text[slice(*part)]
        self.blanks[key] = Blank(label, note, passage, part, text, min(cursor - part.start, len(text)))

    def marked(self, note: Note, passage: Passage) -> Span | None:
        """The part of the term or the answer that the finding points at."""
        document = self.collection.analyses[note.path].document
        return next(filter(None, (passage.part(document.span(place)) for place in self.marks(note))), None)

    def marks(self, note: Note) -> list[Location]:
        """The finding's places in the note."""
        sides: list[Finding | Related] = [self.finding, *self.finding.related]
        return [side.location for side in sides if (side.location.path, side.entry) == (note.path, note.number)]


def blamed(collection: Collection, finding: Finding) -> list[Note]:
    return [collection.analyses[path].notes[number] for path, number, _ in finding.blamed if number >= 0]


def described(gap: Gap) -> str:
    lost = " | ".join(drafts.lost(gap))
    return gap.draft + (f" [It changes or leaves out: {lost}]" if lost else "")


def location(collection: Collection, note: Note) -> Location:
    return collection.analyses[note.path].document.locate(note.entry.span)


def is_unwritten(finding: Finding, note: Note) -> bool:
    """Whether the answer is a stub with nothing worth keeping."""
    body = note.entry.body.text
    is_brief = not body or (finding.rule != "stub/todo" and len(body.split()) < 8)
    return finding.rule in _UNWRITTEN and is_brief and not removal.HISTORY.search(body)


def answer_elsewhere(collection: Collection, note: Note) -> Note | None:
    """For a stub, a written entry on its concept."""
    groups = collection.judge.index.derive(concepts) if note.is_stub else []
    same = next((group for group in groups if any(each is note for each in group)), [])
    return next((each for each in same if not each.is_stub and not each.is_refuted), None)


def spare_copies(bench: Workbench, finding: Finding) -> tuple[list[Note], Note]:
    """The copies that can go, and the one to keep, which has a history, holds more or comes first.

    None can go if one has something that the kept one lacks.
    """

    def merit(note: Note) -> tuple[int, ...]:
        has_history = removal.has_history(bench.collection.analyses[note.path], note.number)
        return bench.reviews(note), has_history, len(note.entry.body.text.split()), len(note.entry.fields)

    def has_more(note: Note) -> bool:
        is_hiding = beside(bench.collection, note) not in ("", beside(bench.collection, kept))
        return is_hiding or bool(merge.addition(bench, kept, note) or merge.lost_fields(kept, note))

    notes = sorted(blamed(bench.collection, finding), key=lambda note: (note.path, note.number))
    kept = max(notes, key=merit)
    others = [note for note in notes if note is not kept]
    return [] if any(map(has_more, others)) else others, kept
