"""Reads the figures in a text: how much, of what, and in what setting."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.reading import Clause, Text, Word, key_of
from curate.text.words import lemmas, singular, stem

_ROUGHLY = 0.12
_END = r"[-−]?\d{1,3}(?:\.\d+)?"
_RANGE = re.compile(
    rf"(?:\bbetween ({_END}) and |\bfrom ({_END}) to |\b(?:in|to|range|interval) [\[(]({_END}), ?"
    rf"|\b(?:range|ranges|range of|range is) ({_END}) to )"
    rf"\+?({_END})(?![\w%]|[.,]\d)"
)
_SIZE = re.compile(r"\b(\d{1,4})[x×](\d{1,4})\b(?![x×])")
_PERIOD = re.compile(r"\b(1\d{3}|20\d\d) ?(?:[-–]|to|until) ?(1\d{3}|20\d\d)\b")
_OPEN_ENDED = re.compile(r"\s*(?:[-–] ?\d|to \d|or\b|and \d|[+*/=^])")
_AFTER = re.compile(r"%|°\w?|[^\W\d_]+(?:/\w+(?:\^2)?)?|[^\s-]")


class Figure(NamedTuple):
    """`counts` is a dimension, a noun or a label; `slack` is how far rounding may have moved the values."""

    values: tuple[float, ...]
    slack: float
    counts: str
    at: int
    span: Span
    clause: Clause


@cache
def _number() -> re.Pattern[str]:
    names = "|".join(lexicon.table("english")["numbers"])
    return re.compile(
        r"(?<![\w.^/$=+*-])(?P<digits>-?\d{1,20}(?:,\d{3}){0,6}(?:\.\d{1,20})?)"
        r"(?:(?: ?[x×*] ?10\^\(?|e\+?)(?P<power>-?\d{1,2})\)?)?(?![\d^]|[/.,:x×]\d)"
        rf"|\b(?P<word>{names})\b(?:-(?P<ones>{names})\b)?",
        re.IGNORECASE,
    )


@cache
def _units() -> dict[str, tuple[str, float]]:
    return {
        spelling.strip(): (dimension, float(size))
        for dimension, units in lexicon.table("units").items()
        for spellings, size in units.items()
        for spelling in spellings.split(",")
    }


def figures(text: Text) -> Iterator[Figure]:
    for span in text.spans:
        matches = list(_number().finditer(text.text, *span))
        sizes = list(_SIZE.finditer(text.text, *span))
        if not (matches or sizes) or lexicon.pattern("claims.illustrations").search(text.text, *span):
            continue
        for match in _PERIOD.finditer(text.text, *span):
            if clause := _clause_at(text, match.start()):
                yield Figure(
                    (float(match[1]), float(match[2])), 0.0, "period", match.start(), Span(*match.span()), clause
                )
        for match in sizes:
            if clause := _clause_at(text, match.start()):
                yield Figure((float(match[1]), float(match[2])), 0.0, "size", match.start(), clause.span, clause)
        ranges = list(_RANGE.finditer(text.text, *span))
        for match in ranges:
            # `values between 0.7 and 1 are strong` speaks of a part of the range.
            is_part = lexicon.pattern("claims.auxiliaries").match(text.text, match.end() + 1)
            if not is_part and (clause := _clause_at(text, match.start())):
                ends = sorted(float(end.replace("−", "-")) for end in match.groups() if end)
                yield Figure(tuple(ends), 0.0, "range", match.start(), Span(*match.span()), clause)
        for match in matches:
            clause = _clause_at(text, match.start() + match[0].startswith("-"))
            is_free = not any(each.start() <= match.start() < each.end() for each in ranges)
            if clause and is_free and (figure := _figure(match, text, span, clause)):
                yield figure


def _clause_at(text: Text, offset: int) -> Clause | None:
    return next((clause for clause in text.clauses if clause.span.start <= offset < clause.span.end), None)


def _figure(match: re.Match[str], text: Text, span: Span, clause: Clause) -> Figure | None:
    before = text.text[max(span.start, match.start() - 16) : match.start()]
    after = text.text[match.end() : min(span.end, match.end() + 60)]
    if lexicon.expression("claims.bounds").search(before) or _OPEN_ENDED.match(after):
        return None
    value, step = _value(match)
    following = _AFTER.findall(after.lower())[:5]
    if magnitude := following and lexicon.table("english")["magnitudes"].get(following[0]):
        value, step, following = value * magnitude, max(step, 0.5 * value.is_integer()) * magnitude, following[1:]
    counts, size = _unit(following)
    is_stated = before.endswith((" is ", " equals ")) and match.end() == clause.span.end
    if counts:
        step = max(step, 0.5 * (value.is_integer() and counts != "information"))
    elif re.fullmatch(r"1\d{3}|20\d\d", match[0]) and (not _noun(following) or before.endswith(("n ", "("))):
        counts, step = "year", 0.0
    elif not (counts := _noun(following)) and (match["digits"] or is_stated):
        counts = _label([word for word in clause.words if word.end <= match.start()], following)
    # A number with a power of ten is a constant, whatever it is said to count.
    if match["power"] and counts not in lexicon.table("units"):
        counts = "constant"
    # `one` is too often a pronoun or an article, but not before a unit.
    if not counts or (match["word"] and value < 2 and counts != "spread" and not is_stated):
        return None
    is_rough = bool(lexicon.pattern("claims.roughly").search(before))
    # `about 95%` is rough about the other 5%.
    extent = min(value, 100 - value) if counts == "share" else value
    slack = max(step, abs(extent) * _ROUGHLY * is_rough) * size
    end = max(clause.span.end, match.end())
    return Figure(
        (value * size,),
        slack,
        counts,
        match.start(),
        Span(clause.span.start, end + text.text.startswith("%", end)),
        clause,
    )


def _value(match: re.Match[str]) -> tuple[float, float]:
    """The number, and the step of its last written digit."""
    if match["word"]:
        names = lexicon.table("english")["numbers"]
        return float(sum(names.get(word.lower(), 0) for word in (match["word"], match["ones"]) if word)), 0.0
    digits, scale = match["digits"].replace(",", ""), 10.0 ** int(match["power"] or 0)
    zeros = len(digits) - len(digits.rstrip("0"))
    if "." in digits:
        step = 10.0 ** -len(digits.partition(".")[2])
    else:
        step = 10.0**zeros / 2 * (zeros > 2 or bool(match["power"]))
    return float(digits) * scale, step * scale


def _unit(following: list[str]) -> tuple[str, float]:
    plain = [" ".join(lemmas(word)) if word.isalpha() else word for word in following]
    return _units().get(" ".join(plain[:2])) or _units().get(" ".join(plain[:1])) or ("", 1.0)


def _noun(following: list[str]) -> str:
    """What a number counts: the words up to a plural, or else the next word, as in `a 12-line poem`."""
    nouns: list[str] = []
    for word in following[:4]:
        if not word.isalpha() or word in lexicon.phrases("english.stop"):
            break
        if word in lexicon.phrases("claims.vague"):
            return ""
        if word.endswith("s") and (len(nouns) < 2 or any(each.endswith(("ly", "al", "ed")) for each in following[:2])):
            return " ".join([*nouns[-1:], _counted(word)])
        nouns.append(_counted(word))
    return nouns[0] if nouns and len(nouns[0]) > 2 else ""


def _counted(noun: str) -> str:
    """`150 rows` and `150 samples` count the same thing."""
    return key_of(noun).replace("=", "#") or stem(noun)


def _label(before: list[Word], following: list[str]) -> str:
    """What a bare number is the value of: `port 22`, `a pH of 7`, `the atomic number is 6`."""
    named = before[:-1] if before and before[-1].text in ("is", "of", "equals") else before
    if not named or not named[-1].key or (following and following[0].isalpha() and following[0] not in ("and", "by")):
        return ""
    count = 2 if named[-1].idle else 1
    return "= " + " ".join(word.key for word in named[-count:]) if len(named) >= count else ""


def is_measure(word: Word) -> bool:
    """Whether a word is part of a figure: a number, a unit, or a word such as `long`."""
    names = lexicon.table("english")["numbers"]
    is_unit = bool(_SIZE.fullmatch(word.text)) or singular(word.text) in _units() or len(word.text) == 1
    return is_unit or word.text in names or word.text in lexicon.phrases("claims.extents")
