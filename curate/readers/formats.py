"""Chooses the reader for a file, and turns its bytes into a document."""

import re
from importlib import import_module
from pathlib import PurePath

from curate.model.entry import Document
from curate.model.errors import ReadError
from curate.model.formats import SUFFIXES, Declared
from curate.readers import table
from curate.readers.names import Names
from curate.readers.source import USUAL, Conventions, Reading, Source

READERS = {
    **dict.fromkeys([*table.SEPARATORS, "pairs"], "table"),
    "markdown": "markdown.reader",
    "text": "plain.reader",
    "json": "data",
    "yaml": "data",
    "notebook": "notebook",
    "rst": "rst",
    "org": "org",
    "anki": "anki.package",
}

_MARKDOWN_LINE = re.compile(r"^(?:#{1,6} \S|```|Q: |(?:[-*] )?\*\*[^*\n]+\*\*)", re.MULTILINE)
_PAIR = re.compile(r"[^;]{1,160};\s*\S|(?:\S+ ){1,5}[-–—] \S")
_ARROW = re.compile(r"\S (?:<?[-=~]+>|[→↔⇒]|>>|:::?) ")
_BINARY = re.compile("[\0-\x06\x0e-\x19]")
_SAMPLE = 100_000
_NOTHING = Declared()


def read(path: str, data: bytes, declared: Declared = _NOTHING, conventions: Conventions = USUAL) -> Document:
    file, forced, guessed = PurePath(path), declared.format, ""
    name = forced or SUFFIXES.get(file.suffix.lower(), "text")
    if name == "anki":
        saved, reading = import_module("curate.readers.anki.package").read(data, conventions.names)
    else:
        saved, encoding = decoded(data, declared.encoding)
        guessed = "" if encoding.startswith("utf") or encoding == declared.encoding.lower() else encoding
        # Offsets must hold in the file as saved, so nothing here changes the length.
        text = saved.replace("\r\n", " \n").replace("\r", "\n").replace("\xa0", " ").replace("\u202f", " ")
        name = forced or _by_content(name, text[:_SAMPLE], conventions.names)
        reader = import_module(f"curate.readers.{READERS[name]}")
        reading = reader.read(Source(text, file.stem, name, conventions, saved)) if text.strip() else Reading([])
    return Document(path, name, saved, reading.entries, reading.locators, reading.flaws, declared, guessed)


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


def _by_content(name: str, text: str, names: Names) -> str:
    """A `.csv` file may use tabs, and a `.txt` file may hold any of the text formats."""
    if name in table.SEPARATORS:
        return table.guess(text, name, names)[0]
    if name != "text":
        return name
    lines = [line for line in text.split("\n") if line.strip()]
    has_tabs = sum("\t" in line.strip() for line in lines) > len(lines) * 0.6
    guessed, fit = table.guess(text, "tsv", names)
    if table.declares_separator(text):
        return guessed
    if has_tabs or (fit > 0.9 and guessed == "tsv" and not any(line[0] == "\t" for line in lines)):
        return "tsv"
    # Its cells may hold Markdown, but a table of Markdown's own starts each line with a pipe.
    is_piped = guessed == "pipes" and fit > 0.95 and not any(line[0] == "|" for line in lines)
    is_quoted = fit == 1 and text.count(f'{table.SEPARATORS[guessed]}"') > 2
    if len(lines) > 2 and (is_piped or is_quoted):
        return guessed
    has_arrows = sum(bool(_ARROW.search(line)) for line in lines) > max(3, len(lines) * 0.8)
    if has_arrows or len(_MARKDOWN_LINE.findall(text)) > len(lines) / 40:
        return "markdown"
    if sum(bool(_PAIR.match(line)) for line in lines) > max(1, len(lines) * 0.8):
        return "pairs"
    return guessed if fit == 1 and len(lines) > 2 else "text"
