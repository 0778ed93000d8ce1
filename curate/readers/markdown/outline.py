"""Builds entries from terms that nest, for any format that has headings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from curate.model.entry import Entry, Kind
from curate.model.passage import Passage, Span

BELOW_HEADINGS = 100


@dataclass
class _Item:
    term: Passage
    level: int
    shape: Kind
    parents: tuple[str, ...]
    spans: list[Span] = field(default_factory=list)
    has_children: bool = False
    is_written: bool = True
    is_ruled_off: bool = False
    finished: Entry | None = None


class Outline:
    """Text goes to the innermost open entry."""

    def __init__(self) -> None:
        self._items: list[_Item] = []
        self._open: list[_Item] = []

    def __len__(self) -> int:
        return len(self._items)

    @property
    def current(self) -> _Item | None:
        return self._open[-1] if self._open else None

    def open(self, term: Passage, level: int, shape: Kind = "section") -> None:
        self.close(level)
        if self.current:
            self.current.has_children = True
        item = _Item(term, level, shape, tuple(parent.term.text for parent in self._open))
        self._items.append(item)
        self._open.append(item)

    def open_untitled(self, name: Passage) -> None:
        """For text above the first heading. It is an entry only where the file has no other."""
        self.open(name, 1)
        self._items[-1].is_written = False

    def attach(self, entry: Entry) -> None:
        """Adds a whole card under the present heading."""
        self.open(entry.term, BELOW_HEADINGS, entry.kind)
        self._items[-1].finished = entry
        self.close(BELOW_HEADINGS)

    def close(self, level: int) -> None:
        """Ends every entry at this level or deeper."""
        while self._open and self._open[-1].level >= level:
            self._open.pop()

    def add(self, start: int, end: int) -> None:
        if self.current is None:
            return
        spans = self.current.spans
        if spans and self.current is self._items[-1]:
            spans[-1] = Span(spans[-1].start, end)
        else:
            spans.append(Span(start, end))

    def entries(self, body: Callable[[list[Span]], Passage], fields: dict[str, Any]) -> Iterator[Entry]:
        """The file's `fields` go to every entry, but its aliases to the first alone."""
        shared = {name: value for name, value in fields.items() if name not in ("aliases", "title")}
        named = next(
            (item for item in self._items if item.is_written and item.level == 1), next(iter(self._items), None)
        )
        tops = [item for item in self._items if not item.parents and item.is_written]
        for item in self._items:
            if item.finished:
                yield replace(item.finished, parents=item.parents, fields=shared | item.finished.fields)
                continue
            text = body(item.spans)
            is_title = len(tops) == 1 and item is tops[0] and item.level <= 1 and "aliases" not in fields
            is_preamble = not item.is_written and (len(self._items) > 1 or not text.text.strip(" \t\n-"))
            is_subtitle = item.is_ruled_off and not text.text and len(item.parents) == 1 and item is self._items[1]
            holds_only = (
                is_preamble
                or is_subtitle
                or (item.has_children and (is_title or not text.masked(fill="x").strip(" \t\n-")))
            )
            own = fields if item is named else shared
            yield Entry(
                item.term,
                text,
                "container" if holds_only else item.shape,
                item.parents,
                own,
                has_children=item.has_children,
                is_titled=item.is_written,
            )
