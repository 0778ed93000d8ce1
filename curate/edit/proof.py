"""Applies only the edits after which the file reads exactly as intended.

That one test stands in for knowing every format's quoting: a comma that would split a field, or a removal that would
join two cards, shows as a difference.
"""

import html
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from curate.edit.saved import Saved, changed
from curate.engine.collection import Collection
from curate.engine.discovery import absolute
from curate.engine.filters import Filters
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
        self._separators = collection.config.settings.card_separators
        self._forced = Filters(collection.config).format(str(absolute(Path(saved.path))))

    def entries(self, text: str) -> list[Entry] | None:
        """How the file would be read with this text; nothing if it could not be saved or read."""
        try:
            return read(self.saved.path, self.saved.encoded(text), self._forced, self._separators).entries
        except (ReadError, UnicodeEncodeError):
            return None

    def apply(self, edits: list[Edit]) -> tuple[str, list[Edit]]:
        """The new text, and the edits that it holds."""
        kept: dict[Edit, str] = {}
        usual = _ESCAPES[self.analysis.document.format in ("json", "notebook")]

        def attempt(part: list[Edit]) -> None:
            for escape in dict.fromkeys((usual, *(_ESCAPES if len(part) == 1 else ()))):
                trial = kept | {edit: escape(edit.text or "") for edit in part}
                if self._holds(trial):
                    return kept.update(trial)
            for half in (part[: len(part) // 2], part[len(part) // 2 :]) if len(part) > 1 else ():
                attempt(half)
            return None

        attempt(list(_apart(edits)))
        return self._text(kept), list(kept)

    def _text(self, written: dict[Edit, str]) -> str:
        return changed(self.analysis.document.text, ((*edit.span, text) for edit, text in written.items()))

    def _holds(self, written: dict[Edit, str]) -> bool:
        by_entry = defaultdict(list)
        for edit in written:
            by_entry[edit.entry].append(edit)
        intended = []
        for note in self.analysis.notes:
            edits = by_entry[note.number]
            if all(edit.text is not None for edit in edits):
                intended.append(reading(note.entry, edits))
                if edits and intended[-1] == reading(note.entry):
                    return False
        entries = self.entries(self._text(written))
        return entries is not None and [reading(entry) for entry in entries] == intended


def reading(entry: Entry, edits: list[Edit] | None = None) -> tuple[object, ...]:
    """What an entry says, with the edits made. Its parents are left out, as they follow from the other entries."""
    term, body = (changed(part.text, _within(part, edits or [])).split() for part in (entry.term, entry.body))
    return term, body, entry.shape, entry.fields, len(entry.parents)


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
