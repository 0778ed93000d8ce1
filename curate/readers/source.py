"""What every reader is given, and what it gives back."""

import re
from typing import NamedTuple

from msgspec import Struct

from curate.model.entry import Entry, SyntaxSlip
from curate.model.formats import Genre
from curate.model.passage import Passage
from curate.readers.names import USUAL_NAMES, Names


class Conventions(NamedTuple):
    """A team's own ways of marking cards and naming fields."""

    separators: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    names: Names = USUAL_NAMES


USUAL = Conventions()


class SourceText(Struct, frozen=True):
    """`text` has the file's length, with LF for every line end. `name` is the file's, without its suffix.

    `genre` is the one that the config sets, if any.
    """

    text: str
    name: str
    format: str
    conventions: Conventions = USUAL
    saved: str = ""
    genre: Genre | None = None

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def as_saved(self, passage: Passage) -> str:
        """The text of a passage with its non-breaking spaces put back, and nothing left of a CRLF but the LF."""
        span = slice(*passage.span())
        if self.saved[span] == self.text[span]:
            return passage.text

        def restored(space: re.Match[str]) -> str:
            at = passage.offset(space.start())
            return {"\r": "", "\xa0": "\xa0", "\u202f": "\u202f"}.get(self.saved[at : at + 1], " ")

        return re.sub(" ", restored, passage.text)


class Reading(Struct, frozen=True):
    """`locators` name the parts of the file, such as cells, by the offset at which each starts."""

    entries: list[Entry]
    locators: tuple[tuple[int, str], ...] = ()
    slips: tuple[SyntaxSlip, ...] = ()
