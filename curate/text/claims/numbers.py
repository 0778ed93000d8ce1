"""Two figures for the same quantity, allowing for units and rounding."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.reading import Clash, Text
from curate.text.words import lemmas, stem

_YEAR = "year of"
_ROUGHLY = 0.12


class _Figure(NamedTuple):
    """`counts` is a dimension or a noun; `slack` is how far rounding may have moved the value."""

    value: float
    slack: float
    counts: frozenset[str]
    span: Span
    sentence: int


@cache
def _number() -> re.Pattern[str]:
    english = lexicon.table("english")
    return re.compile(
        rf"(?<![\w.^/$=+*-])(?P<digits>-?\d+(?:,\d{{3}})*(?:\.\d+)?)(?: ?[x×*] ?10\^\(?(?P<power>-?\d+)\)?)?(?![\d^]|[/.,:x×]\d)"
        rf"|\b(?P<word>{'|'.join(english['numbers'])})\b(?:-(?P<ones>{'|'.join(english['numbers'])})\b)?",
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


def numbers(ours: Text, theirs: Text) -> Iterator[Clash]:
    our_figures, their_figures = _figures(ours), _figures(theirs)
    for figure in our_figures:
        rivals = [other for other in their_figures if other.counts & figure.counts]
        # A figure that goes with another one, as 95% goes with 2 standard deviations, meets only its like.
        rivals = [other for other in rivals if _same_conditions(figure, our_figures, other, their_figures)]
        repeats = [other for other in our_figures if other.counts & figure.counts and other is not figure]
        if (
            len(rivals) == 1
            and not _agree(figure, rivals[0])
            and not any(_agree(other, rivals[0]) for other in repeats)
        ):
            if not any(other.sentence == figure.sentence for other in repeats):
                yield Clash("number", figure.span, rivals[0].span)


def _agree(a: _Figure, b: _Figure) -> bool:
    return abs(a.value - b.value) <= max(a.slack, b.slack) + 1e-9 * abs(a.value)


def _same_conditions(figure: _Figure, ours: list[_Figure], rival: _Figure, theirs: list[_Figure]) -> bool:
    beside = [other for other in ours if other.sentence == figure.sentence and other is not figure]
    other_beside = [other for other in theirs if other.sentence == rival.sentence and other is not rival]
    pairs = [(a, b) for a in beside for b in other_beside if a.counts & b.counts]
    return all(_agree(a, b) for a, b in pairs) and (
        bool(pairs) or not (beside and other_beside) or "share" not in figure.counts
    )


def _figures(text: Text) -> list[_Figure]:
    found = []
    for sentence, span in enumerate(text.spans):
        if lexicon.pattern("claims.illustrations").search(text.text, *span):
            continue
        for match in _number().finditer(text.text, *span):
            if figure := _figure(match, text, span, sentence):
                found.append(figure)
    return found


def _figure(match: re.Match[str], text: Text, span: Span, sentence: int) -> _Figure | None:
    english = lexicon.table("english")
    before, after = text.text[span.start : match.start()], text.text[match.end() : span.end]
    if lexicon.expression("claims.bounds").search(before) or re.match(r"\s*(?:[-–] ?\d|to \d|or\b|and \d|\+)", after):
        return None
    if match["word"]:
        value, step = (
            float(sum(english["numbers"][word.lower()] for word in (match["word"], match["ones"]) if word)),
            0.0,
        )
    else:
        digits, scale = match["digits"].replace(",", ""), 10.0 ** max(-99, min(99, int((match["power"] or "0")[:4])))
        value = float(digits) * scale
        zeros = len(digits) - len(digits.rstrip("0"))
        step = scale * (10.0 ** -len(digits.partition(".")[2]) if "." in digits else 10.0**zeros / 2 * (zeros > 1))
    following = re.findall(r"%|°\w?|[^\W\d_]+(?:/\w+)?|[^\s-]", after[:60].lower())[:4]
    if following and following[0] in english["magnitudes"]:
        magnitude = english["magnitudes"][following.pop(0)]
        value, step = value * magnitude, max(step, 0.5) * magnitude
    counts, size = _counted(following, text)
    if not counts and match["digits"] and re.fullmatch(r"1\d{3}|20\d\d", match["digits"]):
        events = [stem(word) for word in lemmas(before) if word not in lexicon.phrases("english.stop")][-1:]
        counts, step = frozenset(f"{_YEAR} {event}" for event in events or [""]), 0.0
    elif size != 1 or counts & {"share"}:
        step = max(step, 0.5 * ("information" not in counts)) if "." not in (match["digits"] or "") else step
    is_rough = lexicon.pattern("claims.roughly").search(before[-16:])
    slack = max(step * size, abs(value) * size * _ROUGHLY * bool(is_rough))
    if not counts or (match["word"] and value < 2):
        return None
    return _Figure(value * size, slack, counts, _phrase(text, match), sentence)


def _counted(following: list[str], text: Text) -> tuple[frozenset[str], float]:
    """The dimension and size of the unit after a number, or else the nouns that it counts."""
    plain = [" ".join(lemmas(word)) if word.isalpha() else word for word in following]
    for length in (2, 1):
        if unit := _units().get(" ".join(plain[:length])):
            return frozenset(unit[:1]), unit[1]
    if following and following[0].startswith("°"):
        return frozenset(following[:1]), 1.0
    nouns = []
    for word in following[:2]:
        if not word.isalpha() or word in lexicon.phrases("english.stop") or word in lexicon.phrases("claims.vague"):
            break
        nouns.append(word)
        if word.endswith("s"):
            return frozenset({stem(word)}), 1.0
    return frozenset(), 1.0


def _phrase(text: Text, match: re.Match[str]) -> Span:
    spans = (
        clause.span
        for clause in text.all_clauses
        if clause.span.end > match.start() and clause.span.start < match.end()
    )
    edges = [edge for span in spans for edge in span] or list(match.span())
    return Span(min(edges), max(edges) + text.text.startswith("%", max(edges)))
