"""What every reader is given, and what it gives back."""

from typing import NamedTuple

from curate.model.entry import Entry, Flaw


class Source(NamedTuple):
    """`text` has the file's length, with LF for every line end. `name` is the file's, without its suffix."""

    text: str
    name: str
    format: str
    separators: tuple[str, ...] = ()

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


class Reading(NamedTuple):
    """`locators` name the parts of the file, such as cells, by the offset at which each starts."""

    entries: list[Entry]
    locators: tuple[tuple[int, str], ...] = ()
    flaws: tuple[Flaw, ...] = ()
