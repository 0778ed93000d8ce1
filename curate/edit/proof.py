"""Applies only the edits after which the file reads exactly as intended.

That one test stands in for knowing every format's quoting: a comma that would split a field, or a removal that would
join two cards, shows as a difference.
"""

import html
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from curate.edit.saved import Saved, changed
from curate.engine.collection import Collection
from curate.model.bugs import Bug, contained
from curate.model.entry import Entry
from curate.model.errors import ReadError
from curate.model.passage import Change, Passage, Span
from curate.readers.formats import read

# The ways in which a format may need new text to be written.
_ESCAPES: tuple[Callable[[str], str], ...] = (
    lambda text: text,
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    lambda text: text.replace('"', '""'),
    lambda text: text.replace("'", "''"),
    lambda text: html.escape(text, quote=False),
)


class Edit(NamedTuple):
    """Gives a span of an entry new text or, with no `text`, removes the entry by removing the span."""

    entry: int
    span: Span
    text: str | None
    rule: str = ""


class Editor:
    """Of one file of a collection, in the state that the collection read."""

    def __init__(self, collection: Collection, saved: Saved) -> None:
        self.saved, self.analysis = saved, collection.analyses[saved.path]
        self._conventions, self._met = collection.context.conventions, collection.met

    def entries(self, text: str) -> list[Entry] | None:
        """How the file would be read with this text; nothing if it could not be saved or read."""
        try:
            return read(
                self.saved.path, self.saved.encoded(text), self.analysis.document.declared, self._conventions
            ).entries
        except (ReadError, UnicodeEncodeError):
            return None
        except Exception as error:
            self._met(Bug("prove an edit, and so left it out", contained(error), self.saved.path))
            return None

    def apply(self, edits: list[Edit]) -> tuple[str, dict[Edit, Span]]:
        """The new text, and the place in it of each edit that it holds."""
        kept: dict[Edit, str] = {}
        apart = list(_apart(edits))
        usual = _ESCAPES[self.analysis.document.format in ("json", "notebook")]
        tried: set[tuple[Edit, str]] = set()
        for escape in (usual, *_ESCAPES):
            trial = [(edit, escape(edit.text or "")) for edit in apart if edit not in kept]
            self._keep(kept, [each for each in trial if each not in tried])
            tried.update(trial)
        places, shift = {}, 0
        for edit in (edit for edit in apart if edit in kept):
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
        return changed(self.analysis.document.text, ((*edit.span, text) for edit, text in written.items()))

    def _spoiled(self, written: dict[Edit, str]) -> set[int]:
        """The entries that would not read as intended, or that their edits would not change. -1 is the whole file."""
        by_entry = defaultdict(list)
        for edit in written:
            by_entry[edit.entry].append(edit)
        notes = [note for note in self.analysis.notes if all(edit.text is not None for edit in by_entry[note.number])]
        entries = self.entries(self._text(written))
        if entries is None or len(entries) != len(notes):
            return {-1}
        return {
            note.number
            for note, entry in zip(notes, entries, strict=True)
            if reading(entry) != reading(note.entry, by_entry[note.number])
            or (
                by_entry[note.number]
                and reading(entry) == reading(note.entry)
                and len(entry.early_ends) == len(note.entry.early_ends)
            )
        }


def reading(entry: Entry, edits: list[Edit] | None = None) -> tuple[object, ...]:
    """What an entry says, with the edits made. Its parents are left out, as they follow from the other entries."""
    term, body = (changed(part.text, _within(part, edits or [])).split() for part in (entry.term, entry.body))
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
