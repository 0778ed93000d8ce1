"""Chooses the reader for a file, and turns its bytes into a document."""

import re
from importlib import import_module
from pathlib import PurePath

from curate.model.entry import Document
from curate.model.errors import ReadError
from curate.model.formats import SUFFIXES, Declared
from curate.model.patterns import lazy
from curate.readers import genre
from curate.readers.source import USUAL, Conventions, Reading, SourceText
from curate.readers.table import SEPARATORS

READERS = {
    **dict.fromkeys([*SEPARATORS, "pairs"], "table.reader"),
    "markdown": "markdown.reader",
    "text": "plain.reader",
    "json": "data",
    "yaml": "data",
    "notebook": "notebook",
    "rst": "rst",
    "org": "org",
    "anki": "anki.package",
}

_BINARY = lazy("[\0-\x06\x0e-\x19]")
_SAMPLE = 100_000
_NOTHING = Declared()


def read(path: str, data: bytes, declared: Declared = _NOTHING, conventions: Conventions = USUAL) -> Document:
    file, forced, guessed = PurePath(path), declared.format, ""
    name = forced or SUFFIXES.get(file.suffix.lower(), "text")
    if name == "anki":
        saved, reading = import_module("curate.readers.anki.package").read(data, conventions.names)
        source = SourceText("", file.stem, name, genre=declared.genre)
    else:
        saved, encoding = decoded(data, declared.encoding)
        guessed = "" if encoding.startswith("utf") or encoding == declared.encoding.lower() else encoding
        # Offsets must hold in the file as saved, so nothing here changes the length.
        text = saved.replace("\r\n", " \n").replace("\r", "\n").replace("\xa0", " ").replace("\u202f", " ")
        if not forced and (name == "text" or name in SEPARATORS):
            name = import_module("curate.readers.content").by_content(name, text[:_SAMPLE], conventions.names)
        source = SourceText(text, file.stem, name, conventions, saved, declared.genre)
        reading = import_module(f"curate.readers.{READERS[name]}").read(source) if text.strip() else Reading([])
    found = genre.decide(source, reading.entries)
    if found == "not-notes":
        reading = Reading([])
    return Document(path, name, saved, reading.entries, reading.locators, reading.slips, declared, guessed, found)


def decoded(data: bytes, otherwise: str = "") -> tuple[str, str]:
    """The text and its encoding, which is taken to be `otherwise` if it is not Unicode."""
    text, encoding = _unicode(data, otherwise or "cp1252")
    if text is None or len(_BINARY.findall(text[:_SAMPLE])) > len(text[:_SAMPLE]) / 50 + 1:
        raise ReadError("this is not a text file; if it should be, save it as UTF-8")
    if (at := text.find("\0")) >= 0:
        line = len(re.findall(r"\r\n?|\n", text[:at])) + 1
        raise ReadError("it holds a NUL character; if this is a text file, remove it", line)
    return text, encoding


def _unicode(data: bytes, otherwise: str) -> tuple[str | None, str]:
    try:
        return data.decode("utf-8-sig"), "utf-8"
    except UnicodeDecodeError:
        # Slow to import, and most files never need it.
        from bs4.dammit import UnicodeDammit

        found = UnicodeDammit(data, user_encodings=["utf-8", otherwise])
        return found.unicode_markup, found.original_encoding or "utf-8"
