"""Finds the formulas that stand in prose with no delimiters around them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from curate.maths.syntax import notation
from curate.model.patterns import lazy

_CHUNK = lazy(r"\S+")
_RELATION = lazy(r"=(?<![=<>!-]=)(?![=>])|≈|←|<-(?![->])|~(?:(?<=[\w)}\]]~)|(?<=[\w)}\]] ~)) ?\w+ ?\(")
_LATEX = lazy(r"\\[a-z]{2,} ?\{")
_OPERATION = lazy(r"[\w)\]] ?[/^*×·+] ?[\w(√-]|\b(?:sqrt|exp|log|max|sum)\(|[√²∑]|\w - \w\b")
# Each pattern above needs one of these signs, which are far quicker to look for.
_SIGN = lazy(r"[=≈←<~\\/^*×·+(√²∑-]")
_WORD = lazy(r"[\"“(]?([^\W\d_]{2,}(?:['’-][^\W\d_]{2,}|['’]s)*)[\"”)]?[.,;:?!]*")
_JOINERS = tuple("+-−–*×·/÷^=≈~←<>≤≥±|")
_SHORT_WORDS = frozenset(
    "is of to in on at by as if it or so be an we no do the and for are was its has can not but all use get per "
    "one two you our let say see".split()
)
_BULLET = lazy(r"\s*(?:(?:[-*+•§]|[-=]+ ?>|\d+[.)>]|[a-z]\))\s+)*")
# In `[2, 3, 5]`, the chunks after which the list goes on.
_FIRST_ITEM, _ITEM = lazy(r"\[(?![a-zA-Z]{3})[^\[\]()]+,$"), lazy(r"^[^\[\]()]+,$")
_TIGHT = lazy(r"[^\W\d]\w*=[^=]")
MAX_LINE = 2000


def formulas(line: str, bare: bool) -> Iterator[tuple[int, int]]:
    """Spans of equations in one line; with `bare`, of expressions with no relation too."""
    wanted = [_RELATION, _LATEX, _OPERATION] if bare else [_RELATION, _LATEX]
    if not _SIGN.search(line) or not any(pattern.search(line) for pattern in wanted):
        return
    if len(line) > MAX_LINE:
        # Its bounds are not looked for. The parser refuses it, so it counts as unchecked.
        yield 0, len(line)
        return
    for start, end in _runs(line):
        start, end = _trimmed(line, start, end)
        if any(pattern.search(line, start, end) for pattern in wanted):
            yield start, end


@lru_cache(maxsize=4096)
def _is_word(chunk: str) -> bool:
    word = _WORD.fullmatch(chunk)
    if (
        word is None
        or word[1] in notation.GREEK
        or notation.FUNCTIONS.get(word[1], "mean") not in notation.NEED_BRACKETS
    ):
        return False
    return len(word[1]) > 2 or word[1].lower() in _SHORT_WORDS or not word[1].isascii()


def _runs(line: str) -> Iterator[tuple[int, int]]:
    """Stretches of chunks that operators, brackets or juxtaposition tie together."""
    bullet = _BULLET.match(line)
    chunks = list(_CHUNK.finditer(line, bullet.end() if bullet else 0))
    first, depth, in_list = 0, 0, False
    for at, chunk in enumerate(chunks):
        depth = max(0, depth + chunk[0].count("(") - chunk[0].count(")"))
        in_list = bool((_ITEM if in_list else _FIRST_ITEM).search(chunk[0]))
        if at + 1 == len(chunks) or not (in_list or _tied(chunks, first, at, depth)):
            yield chunks[first].start(), chunk.end()
            first, depth = at + 1, 0


def _tied(chunks: list[re.Match[str]], first: int, at: int, depth: int) -> bool:
    this, following = chunks[at][0], chunks[at + 1][0]
    if this.endswith((":", ";", "?")) or following.startswith(("->", "=>", "→")) or this in ("->", "=>", "→"):
        return depth > 0 and this[-1] == ";"
    ends_clause = this.endswith((".", ",")) and this != "..."
    if this.endswith(_JOINERS) or (following.startswith(_JOINERS) and not ends_clause):
        return True
    opened_by_maths = not chunks[first][0].startswith("(") or not _is_word(chunks[first][0])
    if depth and opened_by_maths:
        return True
    # In `a=1 b=2`, a second equation starts.
    if this.endswith((".", ",")) or (_TIGHT.match(following) and _TIGHT.match(chunks[first][0])):
        return False
    if _is_word(this) and _is_word(following):
        # Names of several words: `net income / total assets`, `sum of squares = ...`.
        after_operator = any(chunk[0].endswith(_JOINERS) for chunk in chunks[max(first, at - 2) : at])
        ahead = [chunk[0] for chunk in chunks[at + 2 : at + 4]]
        ends_soon = not ahead or following.endswith(".") or any(chunk.startswith(_JOINERS) for chunk in ahead)
        return (
            after_operator
            and ends_soon
            and not {this.lower(), following.lower()} & (_SHORT_WORDS | notation.CONNECTIVES)
        )
    if following == "x" or (this == "x" and at > first):
        return following.lower() not in _SHORT_WORDS and this.lower() not in _SHORT_WORDS
    is_aside = (
        following.startswith("(") and _is_word(following) and at + 2 < len(chunks) and _is_word(chunks[at + 2][0])
    )
    return not (_is_word(this) or _is_word(following) or is_aside or (this in ("a", "A", "I") and at == first))


def _trimmed(line: str, start: int, end: int) -> tuple[int, int]:
    """Without the sentence's punctuation, and without the brackets of an aside that the formula stands in."""
    while start < end:
        text = line[start:end]
        surplus = text.count("(") - text.count(")")
        if text.endswith("..."):
            end -= 3
        elif text[-1] in '.,;:?"”。*' or (
            text[-1] == ")" and surplus < 0 and line.count("(", 0, start) > line.count(")", 0, start)
        ):
            end -= 1
        elif text[0] in '"“*' or (text[0] == "(" and surplus > 0 and line.count(")", end) > line.count("(", end)):
            start += 1
        else:
            break
    return start, end
