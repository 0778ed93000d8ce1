"""LaTeX that renders, but not as its writer meant."""

import re
from collections.abc import Iterator

from curate.maths.syntax.form.lexemes import OPERATORS, RELATIONS, Lexeme
from curate.maths.syntax.form.mistyping import Mistyping

_TAKES_GROUP = frozenset("frac dfrac sqrt mathbf mathbb mathrm mathcal overline operatorname".split())
_TAKES_LIMITS = frozenset("sum prod int lim".split())
_COMMANDS = _TAKES_GROUP | _TAKES_LIMITS
_BIG_OPERATORS = frozenset(
    r"\sum \prod \coprod \int \iint \iiint \oint \bigcup \bigcap \bigsqcup \biguplus \bigvee \bigwedge \bigoplus "
    r"\bigotimes \bigodot".split()
)
# A script of one of these is followed by its operand, with no sign between them.
_APPLIED = _BIG_OPERATORS | frozenset(
    r"\sin \cos \tan \sec \csc \cot \sinh \cosh \tanh \log \ln \lg \lim \max \min \nabla \partial "
    "sin cos tan sec csc cot log ln lg".split()
)
_ENDS_TERM = OPERATORS | {"", ")", "]", "}", ".", "|", r"\}", r"\right", r"\end"}
# A bar or a `<` may open an operand.
_NO_OPERAND = _ENDS_TERM - {"-", "|", "<"}
_RANGE = re.compile(r"=|\\in\b|\\to\b|arrow")
_PERCENTAGE = re.compile(r"[^\n%]*[\d)] ?(%) *")
_INDEX_PAIRS = ("ij", "ji", "jk", "ik")


def lost_backslash(text: str, shown: list[Lexeme]) -> Mistyping | None:
    for at, word in enumerate(shown):
        if word.text not in _COMMANDS or shown[at - 1].text == "_":
            continue
        if shown[at + 1].text == "{" if word.text in _TAKES_GROUP else _has_range(text, shown, at):
            message = f"`{word.text}` has lost its backslash"
            return Mistyping("lost-backslash", word.start, word.end, message, f"\\{word.text}", True)
    return None


def lost_percent(text: str, start: int, end: int) -> Mistyping | None:
    """Finds a bare `%` after a figure at the end of a one-line formula. It starts a comment, and so does not show."""
    if not (found := _PERCENTAGE.fullmatch(text, start, end)):
        return None
    return Mistyping("lost-backslash", *found.span(1), "`%` has lost its backslash, and does not show", r"\%")


def idle_operator(shown: list[Lexeme]) -> Mistyping | None:
    """A big operator that meets a relation before any operand.

    Where another one stands bare too, or the formula defines it, the formula is about the notation.
    """
    bare = [
        (at, end)
        for at, lexeme in enumerate(shown)
        if lexeme.text in _BIG_OPERATORS
        and shown[end := _after_scripts(shown, at)].text in _NO_OPERAND
        and any(each.text == "_" for each in shown[at:end])
    ]
    if not bare or any(shown[end].text not in RELATIONS for _, end in bare):
        return None
    at, end = bare[0]
    if at == 1 and shown[end].text == r"\equiv":
        return None
    message = f"this `{shown[at].text}` has nothing after its limits"
    return Mistyping("invalid-latex", shown[at].start, shown[end - 1].end, message)


def lost_braces(text: str, shown: list[Lexeme]) -> Mistyping | None:
    for at, base in _scripts(shown):
        mark, first = shown[at], shown[at + 1]
        last = at + 2 if (mark.text, first.text) == ("^", "-") else at + 1
        if last + 1 >= len(shown) or shown[last].start != shown[last - 1].end:
            continue
        is_meant, is_whole = _meant_as_script(shown, at, last, base)
        if is_meant:
            script = text[mark.start : shown[last].end]
            message = f"only the `{first.text[0]}` after this `{mark.text}` is "
            message += "raised" if mark.text == "^" else "lowered"
            braced = f"{mark.text}{{{script[1:].strip()}}}" if is_whole else ""
            return Mistyping("lost-braces", mark.start, shown[last].end, message, braced)
    return None


def _meant_as_script(shown: list[Lexeme], at: int, last: int, base: Lexeme) -> tuple[bool, bool]:
    """Whether more than one character was meant to be the script, and whether it surely ends at `last`."""
    script, after = shown[last], shown[last + 1]
    is_glued = after.start == script.end
    runs_on = after.text in (".", "/") and is_glued and shown[last + 2].kind == "number"
    ends = after.text in _ENDS_TERM or after.kind == "quote"
    if last > at + 1:
        is_whole = not runs_on and (ends or (base.text != "e" and (script.text == "1" or not is_glued)))
        return script.kind == "number" and after.text not in ("^", "_"), is_whole
    if script.text == "(":
        # Other notations for maths group a script in this way, and have no backslashes.
        return after.text != "}" and any(each.kind == "command" for each in shown), False
    if script.kind == "number" and len(script.text) > 1:
        if base.text in _APPLIED:
            return base.text.endswith("log") and (shown[at].text, script.text) == ("_", "10"), True
        if shown[at].text == "_":
            return ends and len(script.text) == 2 and not runs_on and base.text not in ("|", "]"), True
        is_power = base.kind == "number" and not is_glued
        return (ends or is_power) and base.text not in ("|", "]"), not runs_on
    is_pair = shown[at].text == "_" and script.text in _INDEX_PAIRS and base.text not in _APPLIED
    return is_pair and (ends or not is_glued), True


def _scripts(shown: list[Lexeme]) -> Iterator[tuple[int, Lexeme]]:
    """The place of each `^` and `_`, and what it is attached to."""
    bases: dict[int, Lexeme] = {}
    for at, lexeme in enumerate(shown):
        if lexeme.text in ("^", "_"):
            base = bases.get(at, shown[at - 1])
            bases[_after_argument(shown, at + 1)] = base
            yield at, base


def _after_argument(shown: list[Lexeme], start: int) -> int:
    depth = 0
    for at in range(start, len(shown) - 1):
        depth += (shown[at].text == "{") - (shown[at].text == "}")
        if depth <= 0:
            return at + 1
    return len(shown) - 1


def _after_scripts(shown: list[Lexeme], at: int) -> int:
    """The place after the scripts of the lexeme `at`. Of a run of letters or digits, only the first is a script."""
    at += 1
    while shown[at].text in ("^", "_"):
        if shown[at + 1].kind in ("word", "number") and len(shown[at + 1].text) > 1:
            return at + 1
        at = _after_argument(shown, at + 1)
    return at


def _has_range(text: str, shown: list[Lexeme], at: int) -> bool:
    """Whether the word has a range and an operand. Without them, `sum_i` may be the name of a variable."""
    if shown[at + 1].text != "_":
        return False
    lower, end = _after_argument(shown, at + 2), _after_scripts(shown, at)
    limit = text[shown[at + 2].start : shown[lower - 1].end]
    is_range = _RANGE.search(limit) or (re.match(r"\{?[-\d]", limit) and shown[lower].text == "^")
    return bool(is_range) and shown[end].text not in _ENDS_TERM
