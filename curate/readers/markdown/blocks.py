"""Markdown's top-level blocks with their offsets, which mistune does not keep."""

import re
from typing import NamedTuple

from mistune.block_parser import BlockParser
from mistune.core import BlockState

_RULES = [
    "fenced_code",
    "opaque",
    "atx_heading",
    "setex_heading",
    "thematic_break",
    "block_quote",
    "list",
    "blank_line",
]
# Display maths and comments may hold lines that look like headings and lists.
_OPAQUE = r"^[ \t]*(?:\$\$(?:[^$\n]|\n(?![ \t]*\n|#))++\$\$|<!--(?:[^-]|-(?!->)){0,20000}+-->)[ \t]*$"
_CHUNK = re.compile(r"(?:[^\n]*\S[^\n]*(?:\n|\Z))+")
_INDENTED = re.compile(r"(?:(?: {4}|\t)[^\n]*(?:\n|\Z))+")


class Block(NamedTuple):
    """`kind` is one of mistune's rule names, `paragraph` or `indent_code`."""

    kind: str
    start: int
    end: int


class _Parser(BlockParser):
    def __init__(self) -> None:
        super().__init__()
        self.register("opaque", _OPAQUE, self._skip, before="atx_heading")
        self.found: list[Block] = []

    @staticmethod
    def _skip(_: BlockParser, match: re.Match[str], state: BlockState) -> int:
        state.append_token({"type": "opaque"})
        return match.end() + 1

    def parse_atx_heading(self, m: re.Match[str], state: BlockState) -> int:
        # Only its place is needed, and mistune trims its text in quadratic time.
        return self._skip(self, m, state)

    def parse(self, state: BlockState, rules: list[str] | None = None) -> None:
        # What lies inside lists and quotes is read line by line later, so mistune need not descend.
        if state.parent is None:
            super().parse(state, rules)

    def parse_method(self, m: re.Match[str], state: BlockState) -> int | None:
        inner = len(self.found)
        end = super().parse_method(m, state)
        if end and state.parent is None:
            # A list or quote parses the block that interrupts it, and so seems to include it.
            stop = self.found[inner].start if len(self.found) > inner else min(end, len(state.src))
            if stop > m.start():
                self.found.insert(inner, Block(m.lastgroup or "", m.start(), stop))
        return end


def blocks(text: str) -> list[Block]:
    parser, state = _Parser(), BlockState()
    state.process(text if text.endswith("\n") else text + "\n")
    parser.parse(state, _RULES)
    result: list[Block] = []
    done = 0
    for kind, start, end in [*parser.found, Block("blank_line", len(text), len(text))]:
        for chunk in _CHUNK.finditer(text, done, start):
            result.append(Block("indent_code" if _INDENTED.fullmatch(chunk[0]) else "paragraph", *chunk.span()))
        if kind != "blank_line":
            result.append(Block(kind, start, min(end, len(text))))
        done = end
    return result
