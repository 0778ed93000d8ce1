"""The engine counts characters from the start of a file. An editor counts lines, and code units within them."""

import re

from lsprotocol import types

from curate.model.finding import Location
from curate.model.formats import is_package
from curate.model.passage import Span
from curate.server.view import View

START = types.Range(types.Position(0, 0), types.Position(0, 0))
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE_END = re.compile(r"\r\n?|\n")
_MARK = "\ufeff"


class Positions:
    """Converts offsets to positions. pygls's codec will not do: it also ends lines at form feeds and the like."""

    def __init__(self, view: View, encoding: str) -> None:
        self._view, (self._codec, self._width) = view, _CODECS[encoding]

    def of_location(self, location: Location) -> types.Range:
        # A package has no lines that an editor could show.
        if is_package(location.path):
            return START
        return self.of_span(location.path, self._view.document(location.path).span(location))

    def of_span(self, name: str, span: Span) -> types.Range:
        return types.Range(self._position(name, span.start), self._position(name, span.end))

    def clamped(self, position: types.Position) -> types.Position:
        """A position past the end of its line stands for that end."""
        line = "".join(_LINE_END.split(self._view.buffer.text, position.line + 1)[position.line : position.line + 1])
        return types.Position(position.line, min(position.character, self._length(line)))

    def _length(self, text: str) -> int:
        return len(text.encode(self._codec, errors="replace")) // self._width

    def _position(self, name: str, offset: int) -> types.Position:
        document, buffer = self._view.document(name), self._view.buffers.get(name)
        place = document.locate(Span(offset, offset))
        before = document.text[offset - place.column + 1 : offset].removesuffix("\r")
        # The readers drop a byte-order mark, which some editors keep in the buffer.
        if place.line == 1 and buffer and buffer.text.startswith(_MARK):
            before = _MARK + before
        return types.Position(place.line - 1, self._length(before))


def touches(one: types.Range, other: types.Range) -> bool:
    return one.start <= other.end and other.start <= one.end
