"""An entry's sides as Markdown, with the formatting that its reader dropped put back."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from curate.model.entry import Document, Entry, Written
from curate.model.formats import PAGES
from curate.model.passage import Change, Passage
from curate.model.patterns import lazy
from curate.readers import records
from curate.readers.anki.note import note_field
from curate.readers.anki.sides import sides
from curate.readers.markup import unnumbered
from curate.readers.regions import edited, labelled

_PICTURE = lazy(r"\[\[(?:file:)?([^\]\n]+)\]|[^\n]*?(?:image|figure):: *([^\n]*\S)")
_ORG_LANGUAGE = lazy(r"(?i)[ \t]*#\+begin_src +(\S+)")
_RST_LANGUAGE = lazy(r"\s*\.\. (?:code|code-block|sourcecode):: *(\S*)[^\n]*(?:\n[ \t]+:[\w-]+:[^\n]*)*")
_ORG = lazy(r"(?m)(?<![^\s(])([*/])(?=[^\s*/])[^\n]*?(?<=\S)\1(?![^\s.,;:)!?])|^[ \t]*\|-[-+|]*")
# Logseq puts them first in a block that opens with a display or with code.
_PROPERTIES = lazy(r"[a-z][\w.-]*:: [^\n]*\n")
_REFERENCE = lazy(r"\[([^\[\]\n]*)\](\[([^\[\]\n]*)\])")
_DEFINITION = lazy(r"(?m)^ {0,3}\[([^\[\]\n]+)\]: +(\S+)")


class Faces(NamedTuple):
    """A cloze's `front` has its blanks in Anki's or Logseq's syntax. An `extra` is shown last, whichever is asked."""

    front: Passage
    back: Passage
    extra: Passage


def faces(entry: Entry, document: Document) -> Faces:
    written = entry.written or _from_anki(entry) or Written()
    front, back = entry.term, entry.body
    if entry.kind == "cloze":
        front, back = note_field(entry.fields["cloze"]), note_field(records.extra(entry).strip())
    both = (written.front or front, written.back or back, written.extra or note_field(""))
    front, back, extra = (_restored(side if side.regions else labelled(side), document) for side in both)
    return Faces(unnumbered(front) if document.format in PAGES and entry.kind != "cloze" else front, back, extra)


def _from_anki(entry: Entry) -> Written | None:
    if entry.anki is None:
        return None
    fields, (front, back, _) = (*entry.anki.fields, ""), sides(entry.anki)
    places = (front, entry.term), (back, entry.body)
    return Written(*(records.formatted(note_field(fields[at], side.offset(0))) for at, side in places))


def _restored(side: Passage, document: Document) -> Passage:
    if document.format not in PAGES or not side.text:
        return side
    changes = list(_opening(side, document.text))
    if document.format == "markdown":
        changes += _references(side, document.text)
        if properties := _PROPERTIES.match(side.text):
            changes = [(*properties.span(), ""), *(each for each in changes if each[0] >= properties.end())]
    elif document.format in ("org", "rst"):
        changes += _pictures_and_languages(side, document.text)
        changes += _org(side) if document.format == "org" else ()
    return edited(side, sorted(changes))


def _opening(side: Passage, source: str) -> Iterator[Change]:
    """The indent that relates its first line to the others, or bold type that opened before it."""
    start = side.offset(0)
    before = source[max(0, start - 300) : start].rpartition("\n")[2]
    if before.isspace() and "\n" in side.text:
        yield 0, 0, before
    elif before.count("**") % 2 and side.masked().partition("\n")[0].count("**") % 2:
        yield (0, 2, "") if side.text.startswith("**") else (0, 0, "**")


def _references(side: Passage, source: str) -> Iterator[Change]:
    for found in _REFERENCE.finditer(side.masked(keep=("image",))):
        if address := _addresses(source).get((found[3] or found[1]).lower()):
            yield *found.span(2), f"({address})"


@lru_cache(maxsize=1)
def _addresses(source: str) -> dict[str, str]:
    return {name.lower(): address for name, address in _DEFINITION.findall(source)}


def _pictures_and_languages(side: Passage, source: str) -> Iterator[Change]:
    for kind, start, end, inner in side.of_kind("image", "block"):
        if side.text[start:end] == "![]()":
            if picture := _PICTURE.match(source, side.offset(start)):
                yield end - 1, end - 1, f"<{picture[1] or picture[2]}>"
        elif kind == "block" and side.text.startswith("~~~~\n", start):
            directive = _RST_LANGUAGE.match(side.text, *inner)
            line_start = source.rfind("\n", 0, side.offset(start)) + 1
            if language := directive or _ORG_LANGUAGE.match(source, line_start):
                yield start + 3, start + 4, f"~{language[1]}"
                yield from [(*directive.span(), "")] if directive else ()


def _org(side: Passage) -> Iterator[Change]:
    """Bold, italics and the rule under a table's head."""
    for found in _ORG.finditer(side.masked(fill="x")):
        if mark := {"*": "**", "/": "*"}.get(found[1]):
            yield from ((at, at + 1, mark) for at in (found.start(), found.end() - 1))
        else:
            yield *found.span(), found[0].replace("+", "|")
