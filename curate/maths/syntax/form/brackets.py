"""Pairs the brackets that a reader sees: first within each formula, then across formulas and the words between."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from curate.maths.syntax.form.blemish import Blemish
from curate.maths.syntax.form.lexemes import OPERATORS, Lexeme

_SPELLINGS = {
    "round": (r"( （ \lparen \lgroup", r") ） \rparen \rgroup"),
    "square": (r"[ \[ \lbrack", r"] \] \rbrack"),
    "curly": (r"\{ \lbrace", r"\} \rbrace"),
    "angle": (r"\langle \lang ⟨", r"\rangle \rang ⟩"),
}
_OPENERS, _CLOSERS = (
    {text: shape for shape, sides in _SPELLINGS.items() for text in sides[side].split()} for side in (0, 1)
)
_SHAPES = _OPENERS | _CLOSERS
_BARS = frozenset(r"| ∣ \| \mid \vert \lvert \rvert \Vert \lVert \rVert".split())
_DOTS = frozenset(r"… ⋯ \dots \ldots \cdots".split())
_SEPARATORS = _DOTS | {",", ";", ":", "，"}
_BEFORE_OPERAND = OPERATORS | {*_OPENERS, "", "{"}
_AFTER_OPERAND = OPERATORS | {*_CLOSERS, "", "}", ".", "^", r"\end", r"\right"}
_IN_WORDS = re.compile(r"[()\[\]（）]|\\[{}]")
_LABEL = re.compile(r"\d{1,2}|[a-zA-Z]|[ivx]+")
# How many characters may part the formulas that two partners stand in.
_REACH = 400
_DEEPEST = 50


class Bracket(NamedTuple):
    """One that `is_loose` may be another's partner, but needs none. Its `scope` is the span of its formula."""

    start: int
    end: int
    text: str
    shape: str
    opens: bool
    is_loose: bool
    scope: tuple[int, int]


class _Stack:
    """`depth` counts the groups of braces that are open, and `left` holds the brackets that found no partner."""

    def __init__(self) -> None:
        self.opened: list[Bracket] = []
        self.left: list[Bracket] = []
        self.depth = 0
        self._depths: dict[Bracket, int] = {}
        self._separated: set[Bracket] = set()

    @property
    def is_in_interval(self) -> bool:
        return bool(self.opened) and self.opened[-1] in self._separated and self.opened[-1].shape != "curly"

    def separate(self) -> None:
        self._separated.update(each for each in self.opened[-1:] if self._depths[each] >= self.depth)

    def add(self, bracket: Bracket) -> None:
        if bracket.opens:
            self.opened.append(bracket)
            self._depths[bracket] = self.depth
        elif self.is_in_interval and bracket.shape != "curly":
            self.opened.pop()
        elif any(each.shape == bracket.shape for each in self.opened[-_DEEPEST:]):
            while (opener := self.opened.pop()).shape != bracket.shape:
                self.left.append(opener)
        else:
            self.left.append(bracket)


def in_words(text: str, offset: int) -> Iterator[Bracket]:
    for found in _IN_WORDS.finditer(text):
        span = offset + found.start(), offset + found.end()
        yield Bracket(*span, found[0], _SHAPES[found[0]], found[0] in _OPENERS, True, span)


def left_over(shown: list[Lexeme]) -> list[Bracket]:
    """The brackets with no partner in their own formula."""
    signs = [_sign(each) for each in shown]
    if _SHAPES.keys().isdisjoint(signs):
        return [each for lexeme in shown if lexeme.kind == "quote" for each in in_words(lexeme.text, lexeme.start)]
    stack = _Stack()
    scope, lone = (shown[1].start, shown[-2].end), _lone_delimiters(shown)
    # Bras and kets pair an angle bracket with a bar.
    has_bars = not _BARS.isdisjoint(signs)
    for at, (lexeme, sign) in enumerate(zip(shown, signs, strict=True)):
        if lexeme.kind == "quote":
            stack.left += in_words(sign, lexeme.start)
        elif sign in ("{", "}"):
            stack.depth += 1 if sign == "{" else -1
        elif sign in _SEPARATORS or sign == signs[at - 1] == ".":
            stack.separate()
        elif (sign in _SHAPES or sign in ("<", ">")) and (opens := _opens(shown, at, stack.is_in_interval)) is not None:
            shape = _SHAPES.get(sign, "angle")
            is_loose = sign not in _SHAPES or at in lone or _may_stand_alone(shown, at)
            bracket = Bracket(lexeme.start, lexeme.end, sign, shape, opens, is_loose, scope)
            if has_bars and shape == "angle":
                stack.left.append(bracket._replace(is_loose=True))
            else:
                stack.add(bracket)
    left = stack.left + stack.opened
    excused = _uncounted(signs) if left else set()
    return [each._replace(is_loose=each.is_loose or each.shape in excused) for each in left]


def unpaired(brackets: Iterable[Bracket]) -> Iterator[Blemish]:
    """Of what the formulas of a passage left over and what its words hold, those that still lack a partner."""
    opened: list[Bracket] = []
    left: list[Bracket] = []
    for bracket in sorted(brackets):
        if bracket.opens:
            opened.append(bracket)
            continue
        near = [each for each in opened[-_DEEPEST:] if bracket.scope[0] - each.scope[1] < _REACH]
        partner = next((each for each in reversed(near) if _are_partners(each, bracket)), None)
        if partner:
            opened.remove(partner)
        else:
            left.append(bracket)
    strays = sorted(each for each in left + opened if not each.is_loose)
    for stray, following in zip(strays, [*strays[1:], None], strict=False):
        if stray.opens and following and not following.opens and following.scope == stray.scope:
            yield Blemish("unbalanced", *following[:2], f"`{stray.text}` is closed by `{following.text}`")
        else:
            lack = "is never closed" if stray.opens else "closes nothing"
            yield Blemish("unbalanced", *stray[:2], f"this `{stray.text}` {lack}")


def _are_partners(opener: Bracket, closer: Bracket) -> bool:
    """The words that part two formulas may hold the comma of an interval."""
    is_interval = {opener.shape, closer.shape} == {"round", "square"} and opener.scope != closer.scope
    return opener.shape == closer.shape or (is_interval and opener.is_loose == closer.is_loose)


def _sign(lexeme: Lexeme) -> str:
    return lexeme.argument if lexeme.kind == "sized" else lexeme.text


def _opens(shown: list[Lexeme], at: int, ends_interval: bool) -> bool | None:
    """An interval may have its brackets turned outwards, or `<` and `>` for them. None where those only compare."""
    before, lexeme, after = shown[at - 1 : at + 2]
    text = _sign(lexeme)
    if lexeme.kind == "sized":
        is_turned = text in ("[", "]") and (lexeme.text == r"\left" or ends_interval)
        return lexeme.text == r"\left" if is_turned else text in _OPENERS or text == "<"
    starts_operand = before.text in _BEFORE_OPERAND or before.kind == "quote"
    ends_operand = ends_interval and not starts_operand and (after.text in _AFTER_OPERAND or after.kind == "quote")
    if text == "]":
        return starts_operand and _starts_interval(shown, at)
    if text == "[":
        return not (ends_operand and not _starts_interval(shown, at, ("]", ")")) and after.text != "-")
    if text == "<":
        return (starts_operand and _starts_interval(shown, at, (")",))) or None
    if text == ">":
        return False if ends_operand and after.text != "-" else None
    return text in _OPENERS


def _starts_interval(shown: list[Lexeme], at: int, ends: tuple[str, ...] = ("[", "]")) -> bool:
    """Whether two bounds follow, and then one of the `ends`."""
    if shown[at + 1].text in _AFTER_OPERAND - {"-", "+"}:
        return False
    depth = commas = 0
    for lexeme in shown[at + 1 : at + 60]:
        text = _sign(lexeme)
        if not depth and (text in _SHAPES and (text in ends or text not in ("(", r"\{"))):
            return commas > 0 and text in ends
        depth += (text in _OPENERS) - (text in _CLOSERS)
        commas += not depth and text in (",", ";")
    return False


def _lone_delimiters(shown: list[Lexeme]) -> set[int]:
    r"""Where a `\left` or a `\right` stands whose partner is no bracket."""
    lefts, lone = [], set()
    for at, lexeme in enumerate(shown):
        if lexeme.text == r"\left":
            lefts.append(at)
        elif lexeme.text == r"\right" and lefts:
            pair = {lefts.pop(), at}
            lone |= pair if any(shown[each].argument not in _SHAPES for each in pair) else set()
    return lone


def _may_stand_alone(shown: list[Lexeme], at: int) -> bool:
    before, sign, after = shown[at - 1].text, _sign(shown[at]), shown[at + 1].text
    is_named = before in ("{", "'", "`", '"', ",") and after in ("}", "'", '"', ",", r"\}")
    is_label = sign == ")" and bool(_LABEL.fullmatch(before)) and shown[at - 2].text in ("", "&", r"\\", r"\begin")
    is_evaluation = sign == "]" and after in ("_", "^") and any(each.text == "_" for each in shown[at + 1 : at + 12])
    holds_cases = _SHAPES[sign] == "curly" and (after == r"\begin" if sign in _OPENERS else before == r"\end")
    return is_named or is_label or is_evaluation or holds_cases


def _uncounted(signs: list[str]) -> set[str]:
    """The shapes of bracket that need no partner in this formula."""
    if all(sign in _SHAPES or sign in _SEPARATORS or sign in ("", ".") for sign in signs):
        # It names the brackets, or frames the words beside it.
        return set(_SPELLINGS)
    shapes = {"angle"} if "<" in signs or ">" in signs else set()
    depth = 0
    for before, sign, after in zip(signs, signs[1:], signs[2:], strict=False):
        if sign in _DOTS and before == after and before in _SHAPES:
            # The dots stand for more brackets.
            shapes.add(_SHAPES[before])
        elif before in _BARS and after == ")" and not depth and sign != "(":
            # A ket may be round.
            shapes.add("round")
        depth = max(0, depth + (sign == "(") - (sign == ")"))
    return shapes
