"""The part of a page that an embed names: all of it, the section under a heading, or the block with an id."""

import re

from curate.model.entry import Document
from curate.model.passage import Passage, Span
from curate.model.patterns import lazy
from curate.readers.markdown.front_matter import front_matter
from curate.readers.markdown.page import Page
from curate.readers.source import SourceText

# As Logseq marks a block, and as Obsidian does.
BLOCK_ID = lazy(r"(?m)(?:^[ \t]*id:: |(?<!\S)\^)([a-zA-Z\d-]+)[ \t\r]*$")
_CARD_TAG = lazy(r" *#(?:flash)?card\b[\w/-]*")


class Excerpts:
    def __init__(self, document: Document) -> None:
        source = SourceText(document.text.replace("\r\n", " \n"), "", "markdown")
        self._page = Page(source, [Span(front_matter(source)[1], len(source.text))], {})

    def at(self, anchor: str) -> Passage | None:
        """`anchor` is empty, a heading, or `^` and an id."""
        page = self._page
        span = self._block(anchor[1:]) if anchor.startswith("^") else self._section(anchor)
        if span is None:
            return None
        marks = sorted((*found.span(), "") for found in _CARD_TAG.finditer(page.masked, *span))
        return page.side([span], marks).written

    def _section(self, heading: str) -> Span | None:
        page, wanted = self._page, _words(heading.rpartition("#")[2])
        if not heading:
            return Span(page.start, len(page.text))
        named = (block for block in page.blocks if block.level and _words(page.text[slice(*block.head)]) == wanted)
        return next((Span(page.line_end(block.head.end), block.end) for block in named), None)

    def _block(self, key: str) -> Span | None:
        """The text of the block with this id. An id on a line of its own belongs to the table or list before it."""
        at = next((found.start() for found in BLOCK_ID.finditer(self._page.masked) if found[1] == key), None)
        before = [block for block in self._page.blocks if at is not None and block.head.start < at]
        return before[-1].head if before else None


def _words(heading: str) -> list[str]:
    """Headings are compared by their words, as a link cannot hold every sign that a heading can."""
    return re.findall(r"\w+", heading.casefold())
