"""The text of an entry as a model reads it, and the digest by which the record knows it.

A change to a digest makes users pay to have their notes read again, so the tests pin it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from curate.model.formats import PAGES
from curate.model.note import Note
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers.comments import text_without_comments, without_comments
from curate.readers.names import USUAL_NAMES

_LONGEST = 20_000
_SKETCH = 16
_TEXT_DIGITS = 16
_NOTHING = Passage("", ((0, 0),))
# A pasted picture or key, which no model can read.
_ENCODED = lazy(r"[A-Za-z0-9+/]{200,}")
_INDENT = lazy(r"(?m)^ +")
# A word, or one character of a script with no spaces.
_WORD = lazy(r"[^\W\u2e80-\u9fff]+|\w")


class Piece(NamedTuple):
    """An entry without its comments, or a part of a long one. `extra` has a card's other fields.

    `digest` is one of its text, whatever the spacing, and then one of its place. An untitled entry has no term.
    """

    note: Note
    term: Passage
    body: Passage
    extra: str
    digest: str

    @property
    def term_digest(self) -> str:
        return term_digest_of(self.term.text)

    @property
    def passage(self) -> Passage:
        """The start of `text`: all of it that has a place in the file."""
        return Passage.joined([each for each in (self.term, self.body) if each.text], "\n")

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (self.term.text, self.body.text, self.extra)))

    @property
    def size(self) -> int:
        return len(self.text.encode(errors="replace"))


def digest_of(text: str, size: int = 8) -> str:
    bare = " ".join(text.split())
    return blake2b(bare.encode(errors="replace"), digest_size=size).hexdigest() if bare else ""


def term_digest_of(term: str) -> str:
    return digest_of(term, 4)


def pieces(note: Note) -> list[Piece]:
    entry = note.entry
    # A cloze's term is only its text again, with blanks.
    term = _readable(entry.term) if entry.is_titled and entry.kind != "cloze" else _NOTHING
    body = _readable(entry.body)
    extra = _other_fields(note) if entry.fields and note.format not in PAGES else ""
    if not (term.text or body.text or extra):
        return []
    *parts, last = _parts(body) if len(body.text) > _LONGEST else (body,)
    found = [_piece(note, term, part, "") for part in parts]
    return [*found, _piece(note, term, last, extra)]


def _piece(note: Note, term: Passage, body: Passage, extra: str) -> Piece:
    # In a block of code, the indentation is part of what it says.
    indents = _INDENT.findall(body.text) if "\n " in body.text and any(note.entry.body.of_kind("block")) else []
    said = digest_of(f"{term.text}\0{body.text}\0{extra}\0{list(map(len, indents))}")
    place = _place_digest("" if note.entry.anki else note.path, note.entry.parents)
    return Piece(note, term, body, extra, said + place)


def place_names(path: str, parents: tuple[str, ...]) -> list[str]:
    """What a model is told of where an entry stands."""
    return list(dict.fromkeys(map(text_without_comments, (Path(path).stem, *parents))))


@lru_cache(maxsize=64)
def _place_digest(path: str, parents: tuple[str, ...]) -> str:
    return digest_of("\0".join([*place_names(path, parents), ""]) + "\0", 4)


def text_part(digest: str) -> str:
    return digest[:_TEXT_DIGITS]


def place_part(digest: str) -> str:
    return digest[_TEXT_DIGITS:]


def _readable(passage: Passage) -> Passage:
    passage = without_comments(passage)
    if "base64," in passage.text:
        return passage.replaced((*found.span(), "…") for found in _ENCODED.finditer(passage.text))
    return passage


def _other_fields(note: Note) -> str:
    fields = ((name, value) for name, value in note.entry.fields.items() if name != "cloze")
    said = (f"{name}: {value}" for name, value in fields if isinstance(value, str) and not USUAL_NAMES.is_aside(name))
    return _ENCODED.sub("…", text_without_comments("\n".join(said)))


def _parts(body: Passage) -> Iterator[Passage]:
    """A long text is cut before a paragraph if it can be, or else a line or a word.

    Of those in reach, the one with the lowest hash is taken, so that an edit further up seldom moves a cut.
    """
    text, start = body.text, 0
    while len(text) - start > _LONGEST:
        reach = (re.compile(gap).finditer(text, start + _LONGEST // 2, start + _LONGEST) for gap in ("\n\n", "\n", " "))
        ends = next(filter(None, ([gap.start() for gap in gaps] for gaps in reach)), [start + _LONGEST])
        end = min(ends, key=lambda at: crc32(text[at : at + 60].encode(errors="replace")))
        yield body.cut(start, end)
        start = end
    yield body.cut(start, len(body.text))


def word_hashes(piece: Piece) -> set[int]:
    return {crc32(word.encode()) & 0xFFFF for word in _WORD.findall(piece.text.lower())}


def sketch(piece: Piece) -> tuple[int, ...]:
    """A sample of its words, as their lowest hashes."""
    return tuple(sorted(word_hashes(piece))[:_SKETCH])
