"""Builds a page's outline: its headings, questions and bold terms, each with its text, and its cards among them."""

import re

from curate.model.passage import Passage, Span
from curate.model.patterns import lazy
from curate.readers.genre import is_stated_glossary
from curate.readers.markdown.blocks import Block
from curate.readers.markdown.cards.card import Card
from curate.readers.markdown.outline import Branch, Mark, Outline, asks_something
from curate.readers.markdown.page import HIDDEN, OPAQUE, Page
from curate.readers.markup import title
from curate.text import lexicon
from curate.text.terms import is_label, is_question

_LEVELS = {"file": 1, "question": 100, "card": 100, "term": 101}
_LONGEST_TERM, _LONGEST_QUESTION = 8, 160
_LINE = lazy(r"[^\n]+")
_BOLD = lazy(
    r"""[ \t]*(?P<strong>\*\*|__)(?P<term>(?P<bold>(?:(?!(?P=strong)).){1,300}?)(?P<colon>[:：])?(?P=strong)
    (?P<aside>[ ]\([^()]{1,60}\))?)
    (?:(?P<alone>[^\w:：?…\x01]*$)|(?P<separator>[ ]?[:：]|[ ]+(?:-{1,2}|[–—―])(?=\s)|—)?[ \t]*)""",
    re.VERBOSE,
)


def outline(page: Page, cards: list[Card], name: Passage) -> Outline:
    builder = _Builder(page, cards, name)
    builder.take(page.tree)
    builder.take_cards(len(page.text))
    if not builder.top and "title" in page.fields:
        builder.add(page.start, page.start)
    return Outline(page, builder.top)


class _Builder:
    """Text goes to the innermost open node. Inside an item, those opened outside it stay open."""

    def __init__(self, page: Page, cards: list[Card], name: Passage) -> None:
        self.page, self.cards, self.name = page, cards[::-1], name
        self.top: list[Branch] = []
        self.open: list[Branch] = []
        self.floor = self.taken = 0
        self.latest: Branch | None = None

    def take(self, blocks: list[Block]) -> None:
        for block in blocks:
            self.take_cards(block.start + 1)
            is_free = block.start >= self.taken
            if block.kind == "heading":
                if is_free:
                    self.heading(block.head, block.level)
                self.take(block.children)
            elif block.kind == "item":
                self.item(block)
            elif block.kind == "rule" and is_free:
                self.close(_LEVELS["term"])
                for node in self.open[-1:]:
                    node.is_ruled_off = True
            elif block.kind != "rule":
                self.lines(block)

    def take_cards(self, before: int) -> None:
        while self.cards and self.cards[-1].span.start < before:
            card = self.cards.pop()
            entry = card.entry(self.page)
            self.start(Branch("card", entry.term, card.span, _LEVELS["card"], card=entry))
            self.open.pop()
            self.taken = max(self.taken, card.span.end)

    def item(self, block: Block) -> None:
        self.lines(block)
        outer, self.floor = self.floor, len(self.open)
        self.take(block.children)
        del self.open[self.floor :]
        self.floor = outer
        if len(self.open) > outer and self.open[-1].is_item:
            self.open.pop()

    def lines(self, block: Block) -> None:
        for line in _LINE.finditer(self.page.masked, block.start, block.head.end):
            self.take_cards(line.end())
            start, end = max(line.start(), self.taken), line.end()
            if start >= end or line[0].isspace():
                continue
            is_first = start == block.start
            if is_first and block.kind == "paragraph" and not self.floor:
                self.end_term(line[0])
            if is_first and block.level:
                self.heading(Span(block.head.start, end), block.level)
            elif block.kind not in ("paragraph", "item") or not self.marked(block, Span(start, end), is_first):
                self.add(start, end)

    def marked(self, block: Block, line: Span, is_first: bool) -> bool:
        """Opens a node if the line starts with a question or a bold term."""
        is_item, current = is_first and block.kind == "item", self.open[-1] if self.open else None
        bold = _BOLD.match(self.page.masked, block.head.start if is_item else line.start, line.end)
        if bold is None:
            text = self.page.masked[slice(*line)].strip()
            asks = text.endswith("?") and text[0].isupper() and ". " not in text and len(text) < _LONGEST_QUESTION
            is_awaited = current is not None and not current.spans and is_question(current.term.text)
            opens = asks and is_first and not self.floor and block.kind == "paragraph" and line.end < block.end
            return opens and not is_awaited and self.term("question", line)
        name, is_alone = self.page.text[slice(*bold.span("bold"))], bold["alone"] is not None and not is_item
        if is_alone and asks_something(title(Passage.of(name, 0, len(name))).text):
            return self.term("question", Span(*bold.span("bold")))
        is_inside = current is not None and (
            current.mark == "question" or (len(self.open) <= self.floor and current.mark == "term")
        )
        is_named = (
            len(name.split()) <= _LONGEST_TERM and not self._is_label(name, is_item) and not self.page.is_metadata(line)
        )
        if is_inside or not is_named or not (bold["colon"] or bold["separator"] or is_alone):
            return False
        if is_item and current and current.mark == "term" and self._is_open_ended(current):
            # A label holds the list that follows it.
            current.level = _LEVELS["question"]
        self.term("term", Span(bold.start("bold"), bold.end("aside" if bold["aside"] else "bold")), is_item)
        self.add(bold.end(), line.end)
        return True

    def _is_label(self, name: str, is_item: bool) -> bool:
        """Whether a bold lead-in is part of the entry before it. Among terms `Input` is a term, but never `Note`."""
        if not is_label(name):
            return False
        heading = self.top[0].term.text if self.top else ""
        follows_term = is_item and self.latest is not None and self.latest.is_item and not self.floor
        is_among_terms = follows_term or is_stated_glossary(self.page.source, heading)
        return not is_among_terms or bool(lexicon.pattern("terms.lead_ins").search(name))

    def end_term(self, line: str) -> None:
        """Closes the open bold terms before a new paragraph, unless their text leads into it."""
        while self.open and (current := self.open[-1]).mark == "term":
            if not current.children and (
                self._is_open_ended(current) or line.lstrip().startswith((OPAQUE, HIDDEN, "\\[", "![", "|"))
            ):
                return
            self.open.pop()

    def _is_open_ended(self, node: Branch) -> bool:
        so_far = self.page.text[node.spans[0].start : node.spans[-1].end].strip() if node.spans else ""
        return not so_far or so_far.endswith((":", "$$"))

    def heading(self, head: Span, level: int) -> None:
        if (term := title(Passage.of(self.page.text, *head))).text:
            self.start(Branch("heading", term, head, level))

    def term(self, mark: Mark, head: Span, is_item: bool = False) -> bool:
        self.start(Branch(mark, title(Passage.of(self.page.text, *head)), head, _LEVELS[mark], is_item))
        return True

    def start(self, node: Branch) -> None:
        self.close(node.level)
        (self.open[-1].children if self.open else self.top).append(node)
        self.open.append(node)
        self.latest = node
        self.reach(node.head.end)

    def close(self, level: int) -> None:
        while len(self.open) > self.floor and self.open[-1].level >= level:
            self.open.pop()

    def add(self, start: int, end: int) -> None:
        if not self.open:
            self.start(Branch("file", self.name, Span(start, start), _LEVELS["file"]))
        node = self.open[-1]
        if node.spans and node is self.latest:
            node.spans[-1] = Span(node.spans[-1].start, end)
        else:
            node.spans.append(Span(start, end))
        self.latest = node
        self.reach(end)

    def reach(self, end: int) -> None:
        for node in self.open:
            node.end = end
