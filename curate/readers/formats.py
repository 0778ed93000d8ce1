"""Chooses the reader for a file, and turns its bytes into a document."""

import re
from importlib import import_module
from pathlib import PurePath

from curate.model.entry import Document
from curate.model.errors import ReadError

READERS = {"markdown": "markdown", "tsv": "table", "text": "plain"}
SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".tsv": "tsv", ".txt": "text"}

_MARKDOWN_LINE = re.compile(r"^(?:#{1,6} \S|```|Q: |(?:[-*] )?\*\*[^*\n]+\*\*)", re.MULTILINE)
_SAME_LENGTH = {"\r\n": " \n", "\r": "\n", "\xa0": " "}


def read(path: str, data: bytes, forced: str | None = None) -> Document:
    source = decode(data)
    text = source
    # Offsets must hold in the file as saved, so nothing here changes the length.
    for old, new in _SAME_LENGTH.items():
        text = text.replace(old, new)
    file = PurePath(path)
    name = forced or SUFFIXES.get(file.suffix.lower(), "text")
    name = _text_format(text) if name == "text" and not forced else name
    entries = import_module(f"curate.readers.{READERS[name]}").read(text, file.stem)
    return Document(path, name, source, entries)


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise ReadError("this is not a text file")
    return text


def _text_format(text: str) -> str:
    """A `.txt` file may hold any of the text formats."""
    lines = [line for line in text[:100_000].split("\n") if line.strip()]
    if sum("\t" in line.strip() for line in lines) > len(lines) * 0.6:
        return "tsv"
    return "markdown" if len(_MARKDOWN_LINE.findall(text[:100_000])) > len(lines) / 40 else "text"
