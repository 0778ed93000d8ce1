"""Reads the figures in a sentence: how much, and of what."""

import re
from collections.abc import Iterator
from functools import cache

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.statements.scales import meaning
from curate.text.statements.values import Quantity
from curate.text.words import lemmas

YEAR, BARE = "year", "number"
_ROUGHLY = 0.12
_END = r"[-−]?\d{1,4}(?:\.\d+)?"
_RANGE = lazy(
    rf"(?:\bbetween ({_END}) and |\b(?:from|ranges?|range of|range is) ({_END}) to |[\[(]({_END}), ?(?={_END}[\])])"
    rf"|\b({_END}) ?(?:[-–]|to )(?=\d))\+?({_END})(?!\w|[.,]\d)"
)
_AFTER = lazy(r"%|° ?\w?|[^\W\d_]+(?:/\w+(?:\^2)?)?|[^\s-]")


@cache
def _number() -> re.Pattern[str]:
    names = "|".join(lexicon.table("english")["numbers"])
    return re.compile(
        r"(?<![\w.^/=+*-])(?P<digits>-?\d{1,20}(?:,\d{3}){0,6}(?:\.\d{1,20})?)"
        r"(?:(?: ?[x×*] ?10\^\(?|e\+?)(?P<power>-?\d{1,2})\)?)?(?![\d^]|(?:st|nd|rd|th)\b|[/.,:x×]\d| ?[+*/=^])"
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


def quantities(text: str, sentence: Span) -> Iterator[tuple[Quantity, Span]]:
    """Each with the span of its figure and its unit."""
    ranges = list(_RANGE.finditer(text, *sentence))
    for match in ranges:
        ends = sorted(float(end.replace("−", "-")) for end in match.groups() if end)
        scale, size, end = _unit(text, match.end(), sentence.end)
        yield Quantity(f"range {scale}", tuple(each * size for each in ends)), Span(match.start(), end)
    for match in _number().finditer(text, *sentence):
        if not any(each.start() <= match.start() < each.end() for each in ranges):
            yield from _figure(match, sentence)


def _figure(match: re.Match[str], sentence: Span) -> Iterator[tuple[Quantity, Span]]:
    text, (value, step), end = match.string, _value(match), match.end()
    following = _AFTER.search(text, end, sentence.end)
    if following and (magnitude := lexicon.table("english")["magnitudes"].get(following[0])):
        value, step, end = value * magnitude, max(step, 0.5 * value.is_integer()) * magnitude, following.end()
    scale, size, end = _unit(text, end, sentence.end)
    if re.fullmatch(r"1\d{3}|20\d\d", match[0]) and not scale:
        scale, step = YEAR, 0.0
    elif scale and size != 1:
        # A conversion rounds.
        step = max(step, 0.5 * (scale != "information"))
    elif not scale:
        scale = "constant" if match["power"] else _counted(text, end, sentence.end)
    # `one` is too often a pronoun or an article.
    if match["word"] and value < 2 and scale not in lexicon.table("units"):
        return
    is_rough = lexicon.pattern("statements.roughly").search(
        text, max(sentence.start, match.start() - 16), match.start()
    )
    # The slack of a rough share is a part of its distance from 0% or 100%, whichever is nearer.
    extent = min(value, 100 - value) if scale == "share" else value
    slack = max(step, abs(extent) * _ROUGHLY * bool(is_rough)) * size
    yield Quantity(scale or BARE, (value * size,), slack), Span(match.start(), end)


def _value(match: re.Match[str]) -> tuple[float, float]:
    """The number, and how far its last written digit may be off."""
    if match["word"]:
        names = lexicon.table("english")["numbers"]
        return float(sum(names.get(word.lower(), 0) for word in (match["word"], match["ones"]) if word)), 0.0
    digits, scale = match["digits"].replace(",", ""), 10.0 ** int(match["power"] or 0)
    zeros = len(digits) - len(digits.rstrip("0"))
    if "." in digits:
        step = 10.0 ** -len(digits.partition(".")[2]) * 0.999
    else:
        step = 10.0**zeros / 2 * (zeros > 2 or bool(match["power"]))
    return float(digits) * scale, step * scale


def _unit(text: str, start: int, end: int) -> tuple[str, float, int]:
    """Its dimension, its size and where it ends."""
    following = list(_AFTER.finditer(text, start, min(end, start + 40)))[:2]
    plain = [" ".join(lemmas(each[0])) if each[0].isalpha() else each[0].lower() for each in following]
    for length in range(len(plain), 0, -1):
        if found := _units().get(" ".join(plain[:length])):
            return *found, following[length - 1].end()
    return "", 1.0, start


def _counted(text: str, start: int, end: int) -> str:
    """The first plural of the next few words, or else the next word, as in `a 12-line poem`."""
    nouns = []
    for word in _AFTER.findall(text[start : min(end, start + 60)].lower())[:3]:
        if not word.isalpha() or not meaning(word).key:
            break
        nouns.append(word)
    noun = next(
        (word for word in nouns if word.endswith("s")), nouns[0] if nouns[1:] or (nouns and text[start] == "-") else ""
    )
    return f"count {meaning(noun).key}" if noun else ""
