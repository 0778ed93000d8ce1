"""A file as its author saved it, and a way to change its text that leaves every other byte alone."""

import html
import json
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Protocol

from curate.edit.export.html_field import layout
from curate.edit.writes import stale
from curate.model.entry import Document, Entry
from curate.model.errors import CurateError
from curate.model.formats import PAGES
from curate.model.passage import Change, Span
from curate.readers.formats import decoded, read
from curate.readers.source import Conventions
from curate.readers.table import SEPARATORS

# The ways in which a format may need new text to be written.
_ESCAPES: tuple[Callable[[str], str], ...] = (
    lambda text: text,
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    lambda text: text.replace('"', '""'),
    lambda text: text.replace("'", "''"),
    lambda text: html.escape(text, quote=False).replace("\n", "<br>"),
    lambda text: '"' + text.replace('"', '""') + '"',
    lambda text: json.dumps(text, ensure_ascii=False),
)
_HTML_FIELDS = re.compile(r"(?m)^#html:true|</(?:b|i|u|div|span|p|strong|em|sub|sup|li)>|<br ?/?>")
_QUOTING = ("csv", "tsv", "semicolons")
_LINE_END = re.compile(r"\r\n?|\n")


class Saved(Protocol):
    """A file that can be edited as one `text`, in which its entries' offsets hold."""

    data: bytes
    text: str

    def spellings(self, span: Span, text: str | None) -> list[str]:
        """What may have to be written in the span for it to read as the text, the likeliest first."""

    def entries(self, text: str) -> list[Entry]:
        """How the file would be read with this text."""

    def encoded(self, text: str) -> bytes: ...


class TextFile:
    def __init__(self, document: Document, data: bytes, conventions: Conventions) -> None:
        """The data must still hold the text that the findings were made from."""
        self.data, self._document, self._conventions = data, document, conventions
        self.text, self._encoding = decoded(data, document.declared.encoding)
        if self.text != document.text:
            raise stale(document.path)
        if not data.endswith(self.text.encode(self._encoding, errors="replace")):
            reason = "its encoding is damaged, so it cannot be written back exactly"
            raise CurateError(f"{document.path} was left alone: {reason}")
        self._separator = SEPARATORS[document.format] if document.format in _QUOTING else ""
        self._ending = ending[0] if (ending := _LINE_END.search(self.text)) else "\n"

    def spellings(self, span: Span, text: str | None) -> list[str]:
        if text and span.start == span.end and text[0] == self._separator:
            # It opens a new cell.
            return [text[0] + each for each in self.spellings(span, text[1:])]
        usual, plain = _ESCAPES[self._document.format in ("json", "notebook")], _LINE_END.sub("\n", text or "")
        written = [escape(plain).replace("\n", self._ending) for escape in (usual, *_ESCAPES)]
        if text and self._document.format not in PAGES and self._is_html:
            # Our reader takes `a<b` for text, and forgives a tag that is never closed, but Anki does neither.
            field = html.escape(plain, quote=False).replace("\n", "<br>") + layout(self.text[slice(*span)])
            written = [*(escape(field) for escape in (usual, *_ESCAPES[:4])), *written]
        if self._would_split_cell(span, plain):
            written = [each for each in written if each.startswith('"')]
        return [*dict.fromkeys(written)] if text else [""]

    def _would_split_cell(self, span: Span, text: str) -> bool:
        """Our reader takes a spare cell for more of the answer, so the proof cannot tell. A spreadsheet does not."""
        if not self._separator or text.count(self._separator) <= self.text.count(self._separator, *span):
            return False
        return self.text.count('"', 0, span.start) % 2 == 0

    @cached_property
    def _is_html(self) -> bool:
        return bool(_HTML_FIELDS.search(self.text))

    def entries(self, text: str) -> list[Entry]:
        return read(self._document.path, self.encoded(text), self._document.declared, self._conventions).entries

    def encoded(self, text: str) -> bytes:
        """The text as the file's bytes, with its byte-order mark. Raises `UnicodeEncodeError` if it does not fit."""
        return self.data.removesuffix(self.text.encode(self._encoding)) + text.encode(self._encoding)


def changed(text: str, changes: Iterable[Change]) -> str:
    """The text with the changes made. They must not overlap."""
    pieces, done = [], 0
    for start, end, replacement in sorted(changes):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])
