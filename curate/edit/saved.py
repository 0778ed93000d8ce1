"""A file as its author saved it, and a way to change its text that leaves every other byte alone."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from curate.model.entry import Document
from curate.model.errors import CurateError
from curate.model.passage import Change
from curate.readers.formats import decoded


class Saved(NamedTuple):
    path: str
    data: bytes
    text: str
    encoding: str

    @classmethod
    def read(cls, document: Document) -> "Saved":
        """The file must still hold the text that the findings were made from."""
        path, data = document.path, _bytes(document.path)
        saved = cls(path, data, *decoded(data, document.declared.encoding))
        if saved.text != document.text:
            raise stale(path)
        if not data.endswith(saved.text.encode(saved.encoding, errors="replace")):
            raise CurateError(f"{path} was left alone: its encoding is damaged, so it cannot be written back exactly")
        return saved

    def encoded(self, text: str) -> bytes:
        """With the same byte-order mark. Raises `UnicodeEncodeError` if the encoding cannot hold the text."""
        return self.data.removesuffix(self.text.encode(self.encoding)) + text.encode(self.encoding)


def changed(text: str, changes: Iterable[Change]) -> str:
    """The changes must not overlap."""
    pieces, done = [], 0
    for start, end, replacement in sorted(changes):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])


def _bytes(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise CurateError(f"{path} was left alone: {str(error.strerror).lower()}") from error


def stale(path: str) -> CurateError:
    return CurateError(f"{path} was left alone: it has changed since it was read")
