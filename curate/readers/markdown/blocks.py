"""A page's block tree, with the offsets that mistune does not keep."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from mistune.block_parser import BlockParser
from mistune.core import BlockState
from msgspec import Struct

from curate.model.passage import Span
from curate.model.patterns import lazy

BlockKind = Literal["heading", "item", "paragraph", "quote", "rule", "indented", "aside"]

_RULES = ["aside", "heading", "setex_heading", "thematic_break", "block_quote", "list", "blank_line"]
_KINDS: dict[str, BlockKind] = {"aside": "aside", "thematic_break": "rule", "block_quote": "quote"}
# MkDocs indents the text of admonitions and tabs, and so does a footnote.
_ASIDE = r'^(?:(?:!!!|\?\?\?\+?) +[a-z]|===[!+]? +"|\[\^\w+\]:)[^\n]*(?:(?:\n[ \t]*$)*\n(?: {4}|\t)[ \t]*\S[^\n]*)*'
_HEADING = lazy(r" {0,3}(#+)(?:[ \t]++|$)((?:[ \t]*+[^ \t\n]++)*?)(?:[ \t]++#++)?[ \t]*+$", re.MULTILINE)
_CHUNK = lazy(r"(?:[^\n]*\S[^\n]*(?:\n|\Z))+")
_INDENTED = lazy(r"(?:(?: {4}|\t)[^\n]*(?:\n|\Z))+")
_LINE = lazy(r"(?m)^([ \t]*+)((?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$))?[^\n]*")
_BULLETED = lazy(r"[ \t]*(?:[-*+]|\d+[.)])[ \t]")
_LABEL = lazy(r"\*\*[^*]+(?:\*\*:|:\*\*)")
_DEEPEST = 40


class Block(Struct):
    """A heading holds its section, and an item what is indented under it. `head` is the block's own first text.

    `level` is that of a heading, or of the heading that an item opens with.
    """

    kind: BlockKind
    start: int
    end: int
    head: Span
    level: int = 0
    children: list["Block"] = []


def walk(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.children) if block.children else ()


class _BlockFinder(BlockParser):
    """Records the top-level blocks in the state's `env`.

    Items nest by indentation alone, as in outliners, so mistune need not descend.
    """

    def __init__(self) -> None:
        super().__init__()
        self.register("aside", _ASIDE, self._skip)
        self.register("heading", r"^ {0,3}#{1,30}(?:[ \t][^\n]*)?$", self._skip)
        self._opening = cache(self._any_of)

    @staticmethod
    def _skip(_: BlockParser, match: re.Match[str], state: BlockState) -> int:
        state.append_token({"type": "skipped"})
        return match.end() + 1

    def compile_sc(self, rules: list[str] | None = None) -> re.Pattern[str]:
        return self._opening(*(self.rules if rules is None else rules))

    def _any_of(self, *rules: str) -> re.Pattern[str]:
        """Every block starts a line. Saying so once spares trying each rule at each character."""
        choices = "|".join(f"(?P<{rule}>{self.specification[rule]})" for rule in rules)
        return re.compile(f"^(?:{choices})", self.sc_flag)

    def parse_atx_heading(self, m: re.Match[str], state: BlockState) -> int:
        # Only its place is needed, and mistune trims its text in quadratic time.
        return self._skip(self, m, state)

    def parse(self, state: BlockState, rules: list[str] | None = None) -> None:
        if state.parent is None:
            super().parse(state, rules)

    def parse_method(self, m: re.Match[str], state: BlockState) -> int | None:
        inner = len(found := state.env["found"])
        end = super().parse_method(m, state)
        if end and state.parent is None:
            # A list or quote parses the block that interrupts it, and so seems to include it.
            stop = found[inner][1] if len(found) > inner else min(end, len(state.src))
            if stop > m.start():
                found.insert(inner, (m.lastgroup or "", m.start(), stop))
        return end


_finder = cache(_BlockFinder)


def tree(text: str) -> list[Block]:
    """The top blocks of a text whose code, maths and comments are masked."""
    top: list[Block] = []
    headings: list[Block] = []
    for block in _flat(text):
        while headings and block.kind == "heading" and headings[-1].level >= block.level:
            headings.pop()
        (headings[-1].children if headings else top).append(block)
        for heading in headings:
            heading.end = block.end
        headings += [block] if block.kind == "heading" else []
    return top


def _flat(text: str) -> Iterator[Block]:
    state = BlockState()
    state.env["found"] = []
    state.process(text if text.endswith("\n") else text + "\n")
    _finder().parse(state, _RULES)
    done = 0
    for rule, start, end in [*state.env["found"], ("blank_line", len(text), len(text))]:
        last = max(done, text.rfind("\n", done, max(done, start - 1)) + 1)
        is_underline = rule == "setex_heading" and bool(re.search(r"\w", text[last:start]))
        # A lone hyphen is an empty bullet.
        is_underline = is_underline and text[start:end].strip() != "-"
        for chunk in _CHUNK.finditer(text, done, last if is_underline else start):
            if _BULLETED.match(chunk[0]):
                yield from _items(text, *chunk.span())
            else:
                yield _block("indented" if _INDENTED.fullmatch(chunk[0]) else "paragraph", text, *chunk.span())
        done = min(end, len(text))
        if is_underline:
            yield Block("heading", last, done - 1, Span(last, start - 1), 1 if "=" in text[start:done] else 2)
        elif rule.endswith("heading") and (heading := _HEADING.match(text, start)):
            yield Block("heading", start, heading.end(), Span(*heading.span(2)), len(heading[1]))
        elif rule == "list":
            yield from _items(text, start, done)
        elif rule != "blank_line":
            yield _block("rule" if rule == "setex_heading" else _KINDS.get(rule, "paragraph"), text, start, done)


def _block(kind: BlockKind, text: str, start: int, end: int) -> Block:
    end = start + len(text[start:end].rstrip())
    return Block(kind, start, end, Span(start, end))


def _items(text: str, start: int, end: int) -> list[Block]:
    top: list[Block] = []
    above: list[tuple[int, Block]] = []
    growing = None
    for line in _LINE.finditer(text, start, end):
        if line.end(1) == line.end():
            growing = None
            continue
        # A bold label at the margin ends the list, although Markdown would run it into the last item.
        if line[2] or not growing or _LABEL.match(line[0]):
            indent = len(line[1].expandtabs(4))
            while above and (above[-1][0] >= indent or len(above) > _DEEPEST):
                above.pop()
            growing = Block("item" if line[2] else "paragraph", *line.span(), Span(max(line.end(2), line.start()), 0))
            (above[-1][1].children if above else top).append(growing)
            above += [(indent, growing)] if line[2] else []
            if line[2] and (heading := _HEADING.match(text, line.end(2))):
                growing.level, growing.head = len(heading[1]), Span(heading.start(2), 0)
        growing.end, growing.head = line.end(), Span(growing.head.start, line.end())
        for _, item in above:
            item.end = line.end()
    return top
