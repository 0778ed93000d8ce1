"""Writes a correction as the formula's author would: their own text, with only the slip changed."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tokens import Token, tokenize

_OPERANDS = ("num", "word", "name")


class Amendment(NamedTuple):
    """It `is_certain` when it brings in no number or name, which could be a matter of convention."""

    text: str = ""
    is_certain: bool = False


def amendment(side: Side, expected: str) -> Amendment:
    """Empty where the correction cannot be written in the side's own notation."""
    is_ours = any(_signs(tokenize(render(node, side.latex))) == _signs(side.tokens) for node in side.readings)
    text = _spliced(side, expected) or (expected if is_ours else "")
    old, new = _operands(side.tokens), _operands(tokenize(text))
    changed = [ours for theirs, ours in zip(old, new, strict=False) if theirs != ours]
    is_certain = len(old) == len(new) and len(changed) < 2 and all(each in old and each.isalpha() for each in changed)
    return Amendment(text, is_certain) if text else Amendment()


def _spliced(side: Side, expected: str) -> str:
    """The side with one token replaced by one of the expected formula's, if it then reads as that formula."""
    wanted = Side(expected, tokenize(expected), side.latex)
    lacking = Counter(_signs(wanted.tokens)) - Counter(_signs(side.tokens))
    spellings = {expected[new.start : new.end] for new in wanted.tokens if _signs([new])[0] in lacking}
    for old, new in product(side.tokens, sorted(spellings)):
        text = side.source[side.start : old.start] + new + side.source[old.end : side.end]
        if set(Side(text, tokenize(text), side.latex).readings) & set(wanted.readings):
            return text
    return ""


def _signs(tokens: list[Token]) -> list[str]:
    return [token.text if token.kind.isalpha() else token.kind for token in tokens]


def _operands(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens if token.kind in _OPERANDS and token.text != "sqrt"]
