"""Applies only the edits after which the file reads exactly as intended.

That one test stands in for knowing every format's quoting: a comma that would split a field, or a removal that would
join two cards, shows as a difference.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from curate.edit.saved import Saved, changed
from curate.model.analysis import Analysis
from curate.model.bugs import Bug, contained
from curate.model.entry import Entry
from curate.model.errors import ReadError
from curate.model.passage import Change, Passage, Span


class Edit(NamedTuple):
    """Gives a span of an entry new text or, with no `text`, removes the entry by removing the span.

    An edit that does more than reword has an `intent`, which says whether the entry then reads as it should.
    """

    entry: int
    span: Span
    text: str | None
    rule: str = ""
    intent: Callable[[Entry], bool] | None = None


class Editor:
    """Edits one file, in the state that was analysed."""

    def __init__(self, analysis: Analysis, saved: Saved, record_bug: Callable[[Bug], None]) -> None:
        self.analysis, self.saved, self._record_bug = analysis, saved, record_bug

    def apply(self, edits: list[Edit]) -> tuple[str, dict[Edit, Span]]:
        """The new text, and the place in it of each edit that it holds."""
        kept: dict[Edit, str] = {}
        spellings = {edit: self.saved.spellings(edit.span, edit.text) for edit in _apart(edits)}
        for turn in range(max(map(len, spellings.values()), default=0)):
            left = ((edit, each) for edit, each in spellings.items() if edit not in kept)
            self._keep(kept, [(edit, each[turn]) for edit, each in left if turn < len(each)])
        places, shift = {}, 0
        for edit in (edit for edit in spellings if edit in kept):
            places[edit] = Span(edit.span.start + shift, edit.span.start + shift + len(kept[edit]))
            shift = places[edit].end - edit.span.end
        return self._text(kept), places

    def _keep(self, kept: dict[Edit, str], trial: list[tuple[Edit, str]]) -> None:
        """Adds the edits that hold. One that spoils just its entry is known at once; others are found by halving."""
        spoiled = self._spoiled(kept | dict(trial)) if trial else set()
        if not spoiled:
            kept.update(trial)
        elif all(sum(edit.entry == entry for edit, _ in trial) == 1 for entry in spoiled):
            self._keep(kept, [each for each in trial if each[0].entry not in spoiled])
        elif len(trial) > 1:
            self._keep(kept, trial[: len(trial) // 2])
            self._keep(kept, trial[len(trial) // 2 :])

    def _text(self, written: dict[Edit, str]) -> str:
        return changed(self.saved.text, ((*edit.span, text) for edit, text in written.items()))

    def _entries(self, text: str) -> list[Entry] | None:
        """The entries that the text gives, or None if it could not be saved or read."""
        try:
            return self.saved.entries(text)
        except (ReadError, UnicodeEncodeError):
            return None
        except Exception as error:
            self._record_bug(Bug("prove an edit, and so left it out", contained(error), self.analysis.document.path))
            return None

    def _spoiled(self, written: dict[Edit, str]) -> set[int]:
        """The entries that would not read as intended. -1 is the whole file."""
        by_entry = defaultdict(list)
        for edit in written:
            by_entry[edit.entry].append(edit)
        notes = [note for note in self.analysis.notes if all(edit.text is not None for edit in by_entry[note.number])]
        entries = self._entries(self._text(written))
        if entries is None or len(entries) != len(notes):
            return {-1}
        pairs = zip(notes, entries, strict=True)
        return {note.number for note, entry in pairs if not _is_intended(note.entry, by_entry[note.number], entry)}


def _is_intended(before: Entry, edits: list[Edit], after: Entry) -> bool:
    """Whether the entry reads as its edits meant it to. It does not if they changed nothing."""
    if intents := [edit.intent for edit in edits if edit.intent]:
        return all(holds(after) for holds in intents)
    if not edits:
        return after is before or reading(after) == reading(before)
    is_changed = reading(after) != reading(before) or len(after.early_ends) != len(before.early_ends)
    return is_changed and reading(after) == reading(before, edits)


def reading(entry: Entry, edits: list[Edit] | None = None) -> tuple[object, ...]:
    """What an entry says, with the edits made. Its parents are left out, as they follow from the other entries."""
    # A term that is only the file's name is placed where the answer starts, but no edit changes it.
    in_term = _within(entry.term, edits) if edits and (entry.is_titled or entry.kind == "cloze") else ()
    term = changed(entry.term.text, in_term).split()
    body = changed(entry.body.text, _within(entry.body, edits or [])).split()
    # The field `cloze` is the text of the term and the answer once more.
    fields = {name: value for name, value in entry.fields.items() if name != "cloze"}
    return term, body, entry.kind, fields, len(entry.parents)


def _within(passage: Passage, edits: list[Edit]) -> Iterator[Change]:
    """The edits, in the passage's own offsets."""
    ends = [*(here for here, _ in passage.anchors[1:]), len(passage.text)]
    for edit in edits:
        parts = [
            (max(here, here + edit.span.start - there), min(end, here + edit.span.end - there))
            for (here, there), end in zip(passage.anchors, ends, strict=True)
        ]
        if inside := [part for part in parts if part[0] < part[1]]:
            yield inside[0][0], inside[-1][1], edit.text or ""


def _apart(edits: list[Edit]) -> Iterator[Edit]:
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.span.start, -edit.span.end)):
        if edit.span.start >= done:
            done = edit.span.end
            yield edit
