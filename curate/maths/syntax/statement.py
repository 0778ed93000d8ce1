"""Cuts a formula into statements, and each statement into the sides that its relations join."""

import re
from functools import cached_property
from typing import NamedTuple

from curate.maths.syntax import notation
from curate.maths.syntax.parser import readings
from curate.maths.syntax.tokens import Token, depths, tokenize
from curate.maths.syntax.tree import Node, Unreadable

_DECIMAL_COMMA = re.compile(r"\d,\d")
_CONTINUATIONS = notation.RELATIONS | {"+", "-", "*", "·"}


class Side:
    """One expression. It is parsed on first use, as most are never compared with anything."""

    def __init__(self, source: str, tokens: list[Token], latex: bool) -> None:
        self.source, self.tokens, self.latex = source, tokens, latex
        self.start, self.end = (tokens[0].start, tokens[-1].end) if tokens else (0, 0)
        self.problem = ""

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @cached_property
    def readings(self) -> list[Node]:
        try:
            return readings(self.source, self.tokens, self.latex)
        except Unreadable as error:
            self.problem = str(error)
            return []


class Statement(NamedTuple):
    sides: list[Side]
    relations: list[str]


def statements(source: str, latex: bool) -> list[Statement]:
    tokens = _without_alignment(tokenize(source))
    found: list[Statement] = []
    sides: list[list[Token]] = [[]]
    relations: list[str] = []
    for depth, token in [*depths(tokens), (0, Token(";", "", 0, 0))]:
        if (
            depth == 0
            and token.kind in (",", ";", "row", "→")
            and not _DECIMAL_COMMA.match(source, max(token.start - 1, 0))
        ):
            if sides[-1] and sides[-1][-1].text in (".", "。"):
                sides[-1].pop()
            if any(sides):
                found.append(Statement([Side(source, side, latex) for side in sides], relations))
            sides, relations = [[]], []
        elif depth == 0 and token.kind in notation.RELATIONS:
            sides.append([])
            relations.append(token.kind)
        else:
            sides[-1].append(token)
    return found


def _without_alignment(tokens: list[Token]) -> list[Token]:
    """Drops `&`, and the line breaks that fall inside one statement."""
    kept: list[Token] = []
    for depth, token in depths(tokens):
        if depth == 0 and token.kind in _CONTINUATIONS:
            while kept and (kept[-1].kind == "row" or kept[-1].text.endswith("quad")):
                kept.pop()
        if depth > 0 or token.kind != "&":
            kept.append(token)
    return kept


def expression(source: str) -> list[Node]:
    """The readings of a lone expression."""
    return readings(source, tokenize(source), latex="\\" in source)
