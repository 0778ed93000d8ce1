"""Faults in how the formulas of a passage are written, whatever they mean."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from curate.maths.syntax.form import brackets, slips
from curate.maths.syntax.form.lexemes import lexemes, visible
from curate.maths.syntax.form.mistyping import Mistyping
from curate.maths.syntax.form.structure import breakage

Extent = tuple[int, int]

_MAY_BE_MISTYPED = re.compile(r"[\\^_()\[\]{}（）]")
# Definitions, comments, diagrams, templates and HTML change how the rest is read.
_OTHER_RULES = re.compile(
    r"\\(?:[gex]?def|let|(?:re)?new(?:command|environment)|xymatrix)(?![a-zA-Z])|(?<!\\)%|\{(?:CD|tikz\w+)\}"
    r"|</[a-z]+>|<[a-z]+ [\w-]+=\""
)
_LONGEST = 8000
_IS_ESCAPED = re.compile(r"\\\\(?:[a-zA-Z]{2}|[{}])|\\[_*]|\\begin\\\{")
_ESCAPE = re.compile(r"\\([\\_*{}\[\]()])")


def in_latex(text: str, formulas: Sequence[Extent], words: str) -> dict[Extent, Mistyping]:
    """The first fault of each formula, as it makes the rest uncertain. `words` is the text with only its prose.

    Some sites take Markdown's escapes off a formula and some do not, so a fault must be one in both readings.
    """
    found = _as_written(text, formulas, words)
    escaped = [each for each in formulas if _IS_ESCAPED.search(text, *each)] if found else []
    if not escaped:
        return found
    letters = list(text)
    for extent in escaped:
        for escape in _ESCAPE.finditer(text, *extent):
            letters[escape.start()] = " "
    unescaped = _as_written("".join(letters), formulas, words)
    return {extent: mistyping for extent, mistyping in found.items() if extent in unescaped}


def in_prose(text: str, formula: Extent, words: str) -> Mistyping | None:
    """The first unpaired bracket of a formula in prose. Nothing is rendered there, so braces count as brackets."""
    start, end = formula
    own = [
        replace(each, text=f"\\{each.text}") if each.text in ("{", "}") else each for each in lexemes(text, start, end)
    ]
    around = brackets.in_words(words[:start] + " " * (end - start) + words[end:], 0)
    found = next(brackets.unpaired([*brackets.left_over(visible(own)), *around]), None)
    return found and replace(found, message=found.message.replace("`\\{`", "`{`").replace("`\\}`", "`}`"))


def has_open_group(text: str, formula: Extent) -> bool:
    """Whether LaTeX that stands in prose opens a brace, and ends it with `)` alone."""
    own = text[slice(*formula)]
    return bool(re.search(r"\\[a-z]{2,} ?\{", own)) and ")" in own and text.find("}", formula[0]) < 0


def _as_written(text: str, formulas: Sequence[Extent], words: str) -> dict[Extent, Mistyping]:
    found: dict[Extent, Mistyping] = {}
    left: list[brackets.Bracket] = []
    for extent in (each for each in formulas if not _is_well_typed(text[slice(*each)])):
        mistyping, brackets_left = _by_itself(text, extent)
        left += brackets_left
        if mistyping:
            found[extent] = mistyping
    if not all(each.is_loose for each in left):
        for mistyping in brackets.unpaired([*left, *brackets.in_words(words, 0)]):
            found.setdefault(formulas[bisect_right(formulas, (mistyping.start, len(text))) - 1], mistyping)
    return found


@lru_cache(maxsize=4096)
def _is_well_typed(formula: str) -> bool:
    return not any(_by_itself(formula, (0, len(formula))))


def _by_itself(text: str, extent: Extent) -> tuple[Mistyping | None, list[brackets.Bracket]]:
    """A formula's first fault, and the brackets that have no partner in it."""
    if percent := slips.lost_percent(text, *extent):
        return percent, []
    if extent[1] - extent[0] > _LONGEST or _OTHER_RULES.search(text, *extent):
        return None, list(brackets.in_words(text[slice(*extent)], extent[0]))
    if not _MAY_BE_MISTYPED.search(text, *extent):
        return None, []
    formula = lexemes(text, *extent)
    shown = visible(formula)
    mistyping = slips.lost_backslash(text, shown) or breakage(formula) or slips.idle_operator(shown)
    return mistyping or slips.lost_braces(text, shown), brackets.left_over(shown)
