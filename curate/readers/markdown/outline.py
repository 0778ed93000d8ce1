"""A page as a tree of terms, and what can be asked of it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.readers.markdown.page import Page, SideText
from curate.text import lexicon
from curate.text.terms import is_question, names_it

# What opens a node. A `file` holds the text above the first heading.
Mark = Literal["file", "heading", "question", "term", "card"]

_OPENING = 350


class Branch(Struct, eq=False):
    """`head` is the term as it is written. `spans` are the node's own text, and `end` is where its children's ends."""

    mark: Mark
    term: Passage
    head: Span
    level: int
    is_item: bool = False
    spans: list[Span] = []
    children: list["Branch"] = []
    end: int = 0
    is_ruled_off: bool = False
    card: Entry | None = None
    side: SideText | None = None

    def descendants(self) -> Iterator["Branch"]:
        for child in self.children:
            yield child
            yield from child.descendants() if child.children else ()


class Outline:
    """The `title` is the one node that holds all the others. On a page that `is_quiz`, most headings ask."""

    def __init__(self, page: Page, top: list[Branch]) -> None:
        self.page, self.top = page, top
        written = [node for node in top if node.mark != "file" or node.children or self._shows_text(node)]
        self.title = written[0] if len(written) == 1 and written[0].level == 1 else None
        headings = [each for node in top for each in (node, *node.descendants()) if each.mark == "heading"]
        self.is_quiz = 2 * sum(asks_something(node.term.text) for node in headings) >= len(headings) - 1

    def side(self, node: Branch) -> SideText:
        node.side = node.side or self.page.side(node.spans or [Span(node.head.end, node.head.end)])
        return node.side

    def _shows_text(self, node: Branch) -> bool:
        return bool(self.side(node).text.masked(fill="x").strip())

    def asks(self, node: Branch) -> bool:
        """Whether the node is a question.

        Outside a quiz a heading needs a `?`, as `List comprehension` is no command.
        """
        is_heading = node.mark in ("heading", "file") and asks_something(node.term.text)
        return node.mark == "question" or (is_heading and (self.is_quiz or "?" in node.term.text))

    def is_defined(self, node: Branch) -> bool:
        """Whether a page opens by saying what its title is."""
        opening = self.side(node).text.masked()[:_OPENING]
        is_list = lexicon.pattern("terms.glossaries").search(node.term.text)
        is_titled = node.mark == "file" and "title" in self.page.fields
        return not is_list and len(opening.split()) > 5 and (is_titled or names_it(opening, node.term.text))


def asks_something(term: str) -> bool:
    return "? " in term or is_question(term)
