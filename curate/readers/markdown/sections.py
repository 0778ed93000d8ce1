"""Markdown: headings, question lines, bold terms, and `Q:`/`A:` pairs."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.readers.markdown.blocks import Block, blocks
from curate.readers.markdown.cards import Card
from curate.readers.markdown.outline import BELOW_HEADINGS, Outline
from curate.readers.markup import title, without_inline_html
from curate.readers.regions import labelled
from curate.text.terms import is_label, is_question

_QUESTION, _TERM = BELOW_HEADINGS, BELOW_HEADINGS + 1
_DEFINED = 6
_LONGEST_TERM = 8

_ATX = re.compile(r" {0,3}(#+)[ \t]*+((?:[ \t]*+[^ \t\n]++)*?)(?:[ \t]++#++)?\s*+$")
_BULLETED_HEADING = re.compile(r"[ \t]*- (#{1,6}) +(\S.*)")
_PROGRAM = re.compile(r"^(?:import [^\n]* from ['\"][^\n]*|export const [^\n]*)$", re.MULTILINE)
_LINE = re.compile(r"[^\n]+")
_BULLET = r"(?P<indent>[ \t]*)(?P<bullet>(?:[-*+]|\d+[.)])[ \t]+)?"
_MARK = re.compile(
    _BULLET
    + r"""(?:
      (?:\*\*|__)?(?:(?P<q>Q(?:uestion)?[ ]?\d*)|(?P<a>A(?:nswer|ns)?[ ]?\d*))(?:\*\*|__)?
      [ ]?[:：](?!:)(?:(?:\*\*|__)(?=\s|$))?[ \t]*
    | (?P<strong>\*\*|__)(?P<bold>(?:(?!(?P=strong)).){1,300}?)(?P<colon>[:：])?(?P=strong)
      (?P<aside>[ ]\([^()]{1,60}\))?
      (?:(?P<alone>[^\w:：]*$)|(?P<separator>[ ]?[:：]|[ ]+(?:-{1,2}|[–—―])(?=\s)|—)?[ \t]*)
    )""",
    re.VERBOSE,
)
_INDENT = re.compile(_BULLET)


def sections(text: str, start: int, file_title: Passage, fields: dict[str, Any], cards: list[Card]) -> list[Entry]:
    """`cards` have been read already, and take their places among the sections."""
    pieces, done = ["\n" * start], start
    for first, last in (card.span for card in cards):
        pieces += [text[done:first], "\n" * (last - first)]
        done = last
    text = _PROGRAM.sub(lambda found: "\n" * len(found[0]), "".join([*pieces, text[done:]]))
    found = blocks(text)
    reader = _Reader(text, file_title, cards)
    for block, following in zip_longest(found, found[1:]):
        reader.take(block, following)
    reader.take_cards(len(text))
    code = [Span(block.start, block.end) for block in found if block.kind == "indent_code"]
    return list(reader.outline.entries(lambda spans: _body(text, spans, code), fields))


def _body(text: str, spans: list[Span], code: list[Span]) -> Passage:
    joined = Passage.joined((Passage.of(text, *span) for span in spans), "\n")
    passage = without_inline_html(joined).stripped()
    inside = code[bisect_left(code, (spans[0].start,)) : bisect_left(code, (spans[-1].end,))] if spans else []
    return labelled(passage, list(_within(passage, inside)))


def _within(passage: Passage, spans: list[Span]) -> Iterator[Span]:
    """Spans of the file as spans of the passage. A body that is indented as a whole is not code."""
    offsets = range(len(passage.text))
    for span in spans:
        start, end = (bisect_left(offsets, edge, key=passage.offset) for edge in span)
        if 0 < start < end and not passage.text[start:end].lstrip().startswith(("$", "- ", "* ", "<", "\\")):
            yield Span(start, end)


def _asks(term: str) -> bool:
    return "? " in term or is_question(term)


class _Reader:
    def __init__(self, text: str, file_title: Passage, cards: list[Card]) -> None:
        self.cards = cards[::-1]
        self.text, self.file_title = text, file_title
        self.outline = Outline()
        self.term_indent = 0
        self.term_is_item = False

    def take(self, block: Block, following: Block | None) -> None:
        kind, start, end = block
        self.take_cards(start)
        if kind == "atx_heading" and (heading := _ATX.match(self.text, start, end)):
            self.heading(*heading.span(2), len(heading[1]))
        elif kind == "paragraph" and following and following.kind == "setex_heading":
            last = max(start, self.text.rfind("\n", start, end - 1) + 1)
            self.lines(Block(kind, start, last))
            self.heading(last, end, 1 if "=" in self.text[following.start : following.end] else 2)
        elif kind in ("paragraph", "list"):
            self.lines(block)
        elif kind == "thematic_break":
            self.outline.close(_TERM)
            if self.outline.current:
                self.outline.current.is_ruled_off = True
        elif kind != "setex_heading":
            self.add(start, end)

    def take_cards(self, before: int) -> None:
        while self.cards and self.cards[-1].span.start <= before:
            self.outline.attach(self.cards.pop().entry)

    def heading(self, start: int, end: int, level: int) -> None:
        term = title(Passage.of(self.text, start, end))
        if term.text:
            self.outline.open(term, level, "card" if _asks(term.text) else "section")

    def add(self, start: int, end: int) -> None:
        if self.outline.current is None:
            self.outline.open_untitled(self.file_title)
        self.outline.add(start, end)

    def lines(self, block: Block) -> None:
        fenced = False
        for line in _LINE.finditer(self.text, block.start, block.end):
            self.take_cards(line.start())
            fence = line[0].count("```") % 2 == 1
            fenced ^= fence
            if fenced or fence or not line[0].strip() or not self.marked(line, block):
                self.add(*line.span())

    def marked(self, line: re.Match[str], block: Block) -> bool:
        """Starts an entry if the line holds a term, and says whether the line is dealt with."""
        start, end = line.span()
        self.end_term(line, block)
        if bulleted := _BULLETED_HEADING.match(self.text, start, end):
            self.heading(*bulleted.span(2), len(bulleted[1]))
            return True
        mark = _MARK.match(self.text, start, end)
        current = self.outline.current
        in_answer = current is not None and current.shape == "card" and current.level < _TERM
        if mark is None:
            asks = block.kind == "paragraph" and start == block.start and self.is_question_line(line, block)
            return asks and self.open(start, end, _QUESTION)
        if mark["q"]:
            return self.question(mark.end(), end, block)
        if mark["a"]:
            if in_answer and current and not current.spans:
                self.outline.add(mark.end(), end)
                return True
            return False
        bold = mark["bold"]
        if mark["alone"] is not None and not mark["bullet"] and _asks(title(Passage.of(bold, 0, len(bold))).text):
            return self.open(*mark.span("bold"), _QUESTION)
        defines = mark["colon"] or mark["separator"] or (mark["alone"] is not None and not mark["bullet"])
        if in_answer or not defines or is_label(bold) or len(bold.split()) > _LONGEST_TERM:
            return False
        # Under a term of a definition list, which reST and Org put at the deepest level, a list is its answer.
        if current and current.level == _DEFINED:
            return False
        if current and current.level == _TERM and len(mark["indent"]) > self.term_indent:
            return False
        self.term_indent, self.term_is_item = len(mark["indent"]), bool(mark["bullet"])
        self.open(mark.start("bold"), mark.end("aside" if mark["aside"] else "bold"), _TERM)
        self.outline.add(mark.end(), end)
        return True

    def open(self, start: int, end: int, level: int) -> bool:
        self.outline.open(title(Passage.of(self.text, start, end)), level, "card")
        return True

    def question(self, start: int, end: int, block: Block) -> bool:
        """A `Q:` line. Lines between it and its `A:` are read with the answer."""
        return bool(self.text[start:end].strip()) and self.open(start, end, _QUESTION)

    def is_question_line(self, line: re.Match[str], block: Block) -> bool:
        """A plain question that opens a paragraph, with its answer on the next line."""
        text, current = line[0].strip(), self.outline.current
        answered = line.end() + 1 < block.end and text.endswith("?") and text[0].isupper() and ". " not in text
        return answered and len(text) < 160 and not (current and current.shape == "card" and not current.spans)

    def end_term(self, line: re.Match[str], block: Block) -> None:
        """A bold term's definition ends with its list item, or else with its paragraph."""
        current = self.outline.current
        if current is None or current.level != _TERM or not (indent := _INDENT.match(line[0])):
            return
        so_far = self.text[current.spans[0].start : current.spans[0].end].strip()
        if self.term_is_item:
            ended = len(indent["indent"]) <= self.term_indent and (indent["bullet"] or block.kind != "list")
        else:
            fresh = (
                line.start() == block.start
                and block.kind == "paragraph"
                and not line[0].startswith(("$$", "\\[", "!["))
            )
            ended = fresh and bool(so_far) and not so_far.endswith((":", "$$"))
        if ended:
            self.outline.close(_TERM)
