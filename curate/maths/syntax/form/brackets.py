"""Pairs the brackets that a reader sees: first within each formula, then across formulas and the words between."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from curate.maths.syntax.form.lexemes import OPERATORS, Lexeme
from curate.maths.syntax.form.mistyping import Mistyping

_SPELLINGS = {
    "round": (r"( （ \lparen \lgroup", r") ） \rparen \rgroup"),
    "square": (r"[ \[ \lbrack \lfloor \lceil", r"] \] \rbrack \rfloor \rceil"),
    "curly": (r"\{ \lbrace", r"\} \rbrace"),
    "angle": (r"\langle ⟨", r"\rangle ⟩"),
}
_OPENERS, _CLOSERS = (
    {text: shape for shape, sides in _SPELLINGS.items() for text in sides[side].split()} for side in (0, 1)
)
_SHAPES = _OPENERS | _CLOSERS
_BARS = frozenset(r"| ∣ \| \mid \vert \lvert \rvert \Vert \lVert \rVert".split())
_DOTS = frozenset(r"… ⋯ \dots \ldots \cdots".split())
_SEPARATORS = _DOTS | {",", ";", ":", "，"}
_NOTABLE = frozenset({*_SHAPES, *_SEPARATORS, *"{}<>."})
_BESIDE_OPERAND = (OPERATORS | {"", "."}) - {"-"}
_PLAIN_BOUNDS = re.compile(r"[a-zA-Z]{1,2}|[-\d.,{}]+")
_IN_WORDS = re.compile(r"[()\[\]（）]|\\[{}]")
_BEFORE_LABEL = ("", "{", "&", r"\\", r"\begin")
_LABEL = re.compile(r"\d{1,2}|[a-zA-Z]|[ivx]+")
# How many characters may part the formulas that two partners stand in.
_REACH = 400
_DEEPEST = 50


class Bracket(Struct, frozen=True, order=True, gc=False):
    """One that `is_loose` may be another's partner, but needs none. Its `scope` is the span of its formula."""

    start: int
    end: int
    text: str
    shape: str
    opens: bool
    is_loose: bool
    scope: tuple[int, int]
    is_sized: bool = False


class _Stack:
    r"""`depth` counts the open groups, of braces or of `\left`, and `left` holds the brackets that found no partner."""

    def __init__(self) -> None:
        self.opened: list[Bracket] = []
        self.left: list[Bracket] = []
        self.depth = 0
        self._depths: dict[Bracket, int] = {}
        self._separated: set[Bracket] = set()

    @property
    def _is_in_interval(self) -> bool:
        return bool(self.opened) and self.opened[-1] in self._separated and self.opened[-1].shape != "curly"

    def separate(self) -> None:
        self._separated.update(each for each in self.opened[-1:] if self._depths[each] >= self.depth - each.is_sized)

    def add(self, bracket: Bracket) -> None:
        """A partner is sought in the bracket's own group. What that leaves over is paired later."""
        in_group = [each for each in self.opened[-_DEEPEST:] if self._depths[each] == self.depth]
        if bracket.opens:
            self.opened.append(bracket)
            self._depths[bracket] = self.depth
        elif self._is_in_interval and bracket.shape != "curly":
            self.opened.pop()
        elif partner := next((each for each in reversed(in_group) if each.shape == bracket.shape), None):
            while (opener := self.opened.pop()) is not partner:
                self.left.append(opener)
        else:
            self.left.append(bracket)


def in_words(text: str, offset: int) -> Iterator[Bracket]:
    for found in _IN_WORDS.finditer(text):
        span = offset + found.start(), offset + found.end()
        yield Bracket(*span, found[0], _SHAPES[found[0]], found[0] in _OPENERS, True, span)


def left_over(shown: list[Lexeme]) -> list[Bracket]:
    """The brackets with no partner in their own formula."""
    quoted = [each for lexeme in shown if lexeme.kind == "quote" for each in in_words(lexeme.text, lexeme.start)]
    signs = [each.argument if each.kind == "sized" else each.text for each in shown]
    if _SHAPES.keys().isdisjoint(signs) or not (left := _unnested(shown, signs, set())):
        return quoted
    items = {at for at in range(1, len(signs) - 1) if _is_item(*signs[at - 1 : at + 2])}
    if items and not all(each.is_loose for each in left):
        left = _unnested(shown, signs, items)
    left, excused = _without_intervals(left, shown, signs), _uncounted(signs)
    return quoted + [replace(each, is_loose=each.is_loose or each.shape in excused) for each in left]


def unpaired(brackets: Iterable[Bracket]) -> Iterator[Mistyping]:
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
            yield Mistyping(
                "unbalanced", following.start, following.end, f"`{stray.text}` is closed by `{following.text}`"
            )
        else:
            lack = "is never closed" if stray.opens else "closes nothing"
            yield Mistyping("unbalanced", stray.start, stray.end, f"this `{stray.text}` {lack}")


def _are_partners(opener: Bracket, closer: Bracket) -> bool:
    """Whether they are of one shape, or are in two formulas and may be the ends of an interval."""
    is_interval = {opener.shape, closer.shape} == {"round", "square"} and opener.scope != closer.scope
    return opener.shape == closer.shape or (is_interval and opener.is_loose == closer.is_loose)


def _is_item(before: str, sign: str, after: str) -> bool:
    """Whether a bracket is quoted or listed, as a symbol of a grammar is."""
    is_listed = before in ("{", r"\{", ",") and after in ("}", r"\}", ",", ")", "]")
    return sign in _SHAPES and (is_listed or (before in ("'", '"', "`") and after in ("'", '"')))


def _unnested(shown: list[Lexeme], signs: list[str], items: set[int]) -> list[Bracket]:
    stack = _Stack()
    scope, lone = (shown[1].start, shown[-2].end), _lone_delimiters(shown)
    has_bars = not _BARS.isdisjoint(signs)
    for at, sign in enumerate(signs):
        if sign not in _NOTABLE and shown[at].kind != "sized":
            continue
        stack.depth += (shown[at].text == "{") - (shown[at].text in ("}", r"\right"))
        if shape := _SHAPES.get(sign):
            is_loose = at in lone or _may_stand_alone(shown, at, sign)
            bracket = Bracket(
                shown[at].start,
                shown[at].end,
                sign,
                shape,
                sign in _OPENERS,
                is_loose,
                scope,
                shown[at].text == r"\left",
            )
            # Bras and kets pair an angle bracket with a bar.
            if (has_bars and shape == "angle") or at in items:
                stack.left.append(replace(bracket, is_loose=True))
            else:
                stack.add(bracket)
        elif sign in _SEPARATORS or sign == signs[at - 1] == ".":
            stack.separate()
        elif (sign == "<" and signs[at - 1] in _BESIDE_OPERAND) or (sign == ">" and signs[at + 1] in _BESIDE_OPERAND):
            stack.left.append(Bracket(shown[at].start, shown[at].end, sign, "angle", sign == "<", True, scope))
        stack.depth += shown[at].text == r"\left"
    return sorted(stack.left + stack.opened)


def _without_intervals(left: list[Bracket], shown: list[Lexeme], signs: list[str]) -> list[Bracket]:
    """Without the pairs that enclose an interval or a ray, whose ends may differ in shape and face either way."""
    places = {lexeme.start: at for at, lexeme in enumerate(shown[:-1])}
    kept: list[Bracket] = []
    for last in left:
        shapes = {each.shape for each in (*kept[-1:], last)}
        if kept and shapes != {"round"} and "curly" not in shapes:
            first, end = places[kept[-1].start], places[last.start]
            is_applied = shown[first - 1].kind == "word" or signs[first - 1] == "}"
            if _are_bounds(signs[first + 1 : end], is_applied):
                kept.pop()
                continue
        kept.append(last)
    return kept


def _are_bounds(signs: list[str], is_applied: bool) -> bool:
    depth = 0
    for sign in signs:
        depth += (sign in ("(", "{")) - (sign in (")", "}"))
        if depth <= 0 and (sign in _SEPARATORS or (sign.startswith(r"\text") and "," in sign)):
            return True
    return not is_applied and bool(_PLAIN_BOUNDS.fullmatch("".join(signs)))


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


def _may_stand_alone(shown: list[Lexeme], at: int, sign: str) -> bool:
    before, after = shown[at - 1].text, shown[at + 1].text
    label = at - 1 - (before == ".")
    is_label = (
        sign == ")"
        and (before == "." or bool(_LABEL.fullmatch(shown[label].text)))
        and shown[label - 1].text in _BEFORE_LABEL
    )
    is_label = is_label and shown[label - 2].text not in ("_", "^")
    # `F(x)]_a^b` gives limits, and `dU)_V` what is held constant.
    is_evaluation = sign == "]" and after in ("_", "^") and any(each.text == "_" for each in shown[at + 1 : at + 12])
    is_evaluation |= sign == ")" and after == "_"
    holds_cases = _SHAPES[sign] == "curly" and (after == r"\begin" if sign in _OPENERS else before == r"\end")
    return is_label or is_evaluation or holds_cases


def _uncounted(signs: list[str]) -> set[str]:
    """The shapes of bracket that need no partner in this formula."""
    if all(sign in _SHAPES or sign in _SEPARATORS or sign in ("", ".") for sign in signs):
        # A formula of brackets alone talks about them, or encloses the words beside it.
        return set(_SPELLINGS)
    shapes = {"angle"} if "<" in signs or ">" in signs else set()
    depth = 0
    for before, sign, after in zip(signs, signs[1:], signs[2:], strict=False):
        if sign in _DOTS and before == after and before in _SHAPES:
            # The dots stand for more brackets.
            shapes.add(_SHAPES[before])
        elif before in _BARS and after == ")" and not depth and sign != "(":
            # Some authors write the ket `|ψ⟩` as `|ψ)`.
            shapes.add("round")
        depth = max(0, depth + (sign == "(") - (sign == ")"))
    return shapes
