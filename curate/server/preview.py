"""A long note's diagnostics at once: those of its last full check, amended by a check of the entries around the edit.

What takes the whole note to find, such as a duplicate within it, stays as it was until the next full check.
"""

import os
from bisect import bisect_right
from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from lsprotocol import types
from rapidfuzz.distance import Postfix, Prefix

from curate.server.buffer import Buffer
from curate.server.diagnostics import diagnostics
from curate.server.positions import Positions
from curate.server.view import View

# In characters. A shorter note is checked in full at each keystroke.
LONG = 30_000
# In entries: how many of the first show a reader the note's shape, and how many are kept beside an edit.
_OPENING, _MARGIN = 12, 2

# Each with the identity of its finding.
_Shown = list[tuple[str, types.Diagnostic]]


class _Cut(NamedTuple):
    """The lines of an excerpt: those before `head`, those from `start` to `end`, and those from `tail` on."""

    head: int
    start: int
    end: int
    tail: int

    def of(self, lines: list[bytes]) -> str:
        return b"".join([*lines[: self.head], *lines[self.start : self.end], *lines[self.tail :]]).decode()

    def holds(self, line: int) -> bool:
        return self.start <= line < self.end

    def in_note(self, line: int) -> int:
        """Where a line of the excerpt stands."""
        if line < self.head:
            return line
        line += self.start - self.head
        return line if line < self.end else line + self.tail - self.end


class Preview:
    """`shown` are the diagnostics of the `view`."""

    def __init__(self, view: View, shown: list[types.Diagnostic], encoding: str) -> None:
        self._whole = self._latest = view
        self._encoding, self._lines = encoding, view.buffer.data.splitlines(keepends=True)
        self._shown = _identified(view, shown)
        self._entries = _entries(view)
        self._starts = sorted({line for line, _ in self._entries})
        self._before: tuple[_Cut, set[str] | None] | None = None

    def of(self, buffer: Buffer) -> list[types.Diagnostic] | None:
        """None if the edit is too wide, or its entries are read differently out of their place."""
        old, new = self._lines, buffer.data.splitlines(keepends=True)
        first = Prefix.similarity(old, new)
        after, growth = len(old) - Postfix.similarity(old[first:], new[first:]), len(new) - len(old)
        cut = self._cut(first, after)
        grown = cut._replace(end=cut.end + growth, tail=cut.tail + growth)
        if len(excerpt := grown.of(new)) > len(buffer.text) / 2 or (before := self._found_before(cut)) is None:
            return None
        view = self._checked(excerpt)
        if not view.is_read:
            return None
        here = {identity for identity, each in self._shown if cut.holds(each.range.start.line)}
        kept = [each for identity, each in self._shown if not (identity in before and cut.holds(each.range.start.line))]
        if growth:
            kept = [_moved(each, buffer.uri, lambda line: line + growth * (line >= after)) for each in kept]
        # What the excerpt alone gave before the edit is a sign of the excerpt, and not of the note.
        found = [each for identity, each in self._within(view, grown) if identity in here or identity not in before]
        return sorted([*kept, *found], key=lambda each: each.range.start.line)

    def _cut(self, first: int, after: int) -> _Cut:
        starts = [0, *self._starts, len(self._lines)]
        start = starts[max(0, bisect_right(starts, first) - 1 - _MARGIN)]
        end = starts[min(len(starts) - 1, bisect_right(starts, after) + _MARGIN)]
        # The last entry brings whatever closes the file.
        return _Cut(min(starts[: _OPENING + 2][-1], start), start, end, max(starts[-2], end))

    def _found_before(self, cut: _Cut) -> set[str] | None:
        if not self._before or self._before[0] != cut:
            view = self._checked(cut.of(self._lines))
            read = [said for line, said in (_entries(view) if view.is_read else ()) if cut.holds(cut.in_note(line))]
            is_alike = read == [said for line, said in self._entries if cut.holds(line)]
            self._before = cut, {identity for identity, _ in self._within(view, cut)} if is_alike else None
        return self._before[1]

    def _checked(self, excerpt: str) -> View:
        os.chdir(self._whole.root)
        self._latest = self._latest.with_text(excerpt)
        return self._latest

    def _within(self, view: View, cut: _Cut) -> _Shown:
        shown = [
            _moved(each, view.buffer.uri, cut.in_note) for each in diagnostics(view, Positions(view, self._encoding))
        ]
        return [pair for pair in _identified(view, shown) if cut.holds(pair[1].range.start.line)]


def _identified(view: View, shown: list[types.Diagnostic]) -> _Shown:
    return [(finding.identity, each) for finding, each in zip(view.findings, shown, strict=False)]


def _entries(view: View) -> list[tuple[int, tuple[str, str]]]:
    """The line of each, from 0, and its two sides."""
    analysis = view.collection.analyses[view.name]
    return [
        (analysis.document.line(note.entry.span.start) - 1, (note.term, note.entry.body.text))
        for note in analysis.notes
        if note.is_entry
    ]


def _moved(diagnostic: types.Diagnostic, uri: str, line_of: Callable[[int], int]) -> types.Diagnostic:
    def moved(place: types.Range) -> types.Range:
        return types.Range(*(types.Position(line_of(each.line), each.character) for each in (place.start, place.end)))

    new = copy(diagnostic)
    new.range = moved(diagnostic.range)
    new.related_information = diagnostic.related_information and [
        types.DiagnosticRelatedInformation(types.Location(uri, moved(each.location.range)), each.message)
        if each.location.uri == uri
        else each
        for each in diagnostic.related_information
    ]
    return new
