"""What a reader makes of a file."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from curate.model.basis import Basis
from curate.model.finding import Location
from curate.model.formats import Declared, Genre
from curate.model.passage import Passage, Span

# A card and a definition owe an answer, and are known by their term. A section of a page owes less, and is known by
# its place. A cloze and a remark hold their own answer. A container is no entry: it holds others, or is content.
# A heading has lost its level, so with no text it may be either a section or a container.
Kind = Literal["card", "definition", "section", "cloze", "remark", "container", "heading"]
# Which way a card is asked: from its term, from its answer, or both.
Direction = Literal["forward", "backward", "both"]

_EXCERPT_MARGIN = 200


class AnkiNote(Struct, frozen=True, omit_defaults=True, gc=False):
    """A note as Anki holds it: `fields` are its HTML, whole and in order.

    The rest is empty where its file does not say, and `tags` are then None, as Anki may still hold some.
    """

    fields: tuple[str, ...]
    names: tuple[str, ...] = ()
    notetype: str = ""
    deck: str = ""
    tags: tuple[str, ...] | None = None
    # The places of the front and the back, where the fields and their usual names do not tell.
    sides: tuple[int, int] | None = None


class Written(Struct, frozen=True, array_like=True, gc=False):
    """The sides as written, where reading took markup off them. A cloze's are its marked text and its extra."""

    front: Passage | None = None
    back: Passage | None = None
    extra: Passage | None = None


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """`fields` holds what else the note says about it: aliases, tags, sources, see_also, status.

    It `is_titled` unless its term is only the name of its file, or a cloze. `early_ends` are the braces at which Anki
    would end a cloze too soon. `variant` tells it from a card with the same sides, as a reading or a picture does.
    `anki` is the note that it was read from, which holds more than its text does. `page` is the title that its author
    gave its page, and `deck` the deck that the page names for its cards. It `is_marked` if an app's syntax, a row or a
    glossary's title makes it an entry, and not if it only looks like one. The term of one that `is_heading`
    is marked up as a heading.
    """

    term: Passage
    body: Passage
    kind: Kind = "card"
    parents: tuple[str, ...] = ()
    fields: dict[str, Any] = {}
    has_children: bool = False
    is_titled: bool = True
    variant: str = ""
    early_ends: tuple[Span, ...] = ()
    anki: AnkiNote | None = None
    page: str = ""
    deck: str = ""
    direction: Direction = "forward"
    written: Written | None = None
    is_marked: bool = True
    is_heading: bool = False

    @property
    def span(self) -> Span:
        term, body = self.term.span(), self.body.span()
        return Span(min(term.start, body.start), max(term.end, body.end)) if self.body.text else term


class SyntaxSlip(NamedTuple):
    """A slip in a file's syntax that its reader worked around."""

    span: Span
    message: str
    help: str
    basis: Basis = Basis.TEXT


class Document(Struct, frozen=True, dict=True):
    path: str
    format: str
    text: str
    entries: list[Entry]
    locators: tuple[tuple[int, str], ...] = ()
    slips: tuple[SyntaxSlip, ...] = ()
    declared: Declared = Declared()
    guessed_encoding: str = ""
    genre: Genre = "page"

    @cached_property
    def _line_starts(self) -> list[int]:
        lines = self.text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
        return [0, *accumulate(len(line) + 1 for line in lines[:-1])]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def locator(self, offset: int) -> str:
        part = bisect_right(self.locators, offset, key=lambda pair: pair[0])
        return self.locators[part - 1][1] if part else ""

    def span(self, place: Location) -> Span:
        starts = self._line_starts
        return Span(starts[place.line - 1] + place.column - 1, starts[place.end_line - 1] + place.end_column - 1)

    def locate(self, span: Span) -> Location:
        span = Span(min(span.start, len(self.text)), min(span.end, len(self.text)))
        line, end_line = self.line(span.start), self.line(max(span.start, span.end - 1))
        line_start = self._line_starts[line - 1]
        shown_from = max(line_start, span.start - _EXCERPT_MARGIN)
        shown = self.text[shown_from : min(span.end, span.start + _EXCERPT_MARGIN) + _EXCERPT_MARGIN]
        return Location(
            path=self.path,
            line=line,
            column=span.start - line_start + 1,
            end_line=end_line,
            end_column=span.end - self._line_starts[end_line - 1] + 1,
            locator=self.locator(span.start),
            excerpt=shown.partition("\n")[0].partition("\r")[0],
            excerpt_column=shown_from - line_start + 1,
        )
