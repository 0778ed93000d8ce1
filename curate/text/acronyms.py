"""Acronyms and the words that they stand for."""

import re
from collections.abc import Iterator
from functools import lru_cache

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.words import folded, stem, words

_ACRONYM = lazy(r"(?:[A-Z][a-z]?|[a-z](?=-?[A-Z]{2}))[-.]?(?:[A-Z][a-z]?[-.]?){1,6}|(?:[a-z]\.){2,5}[a-z]?")
_PART = lazy(r"[^\W\d_]+(?:['’]s)?")
_INTRODUCTION = lazy(
    r"[\W_]*(?:(?:it|this) )?"
    r"(?:(?:is |means )?(?:stands for|short for|an? (?:abbreviation|acronym) (?:for|of))\W+|is |means )?(?:the |an? )?",
    re.IGNORECASE,
)
_BRACKETED = lazy(r"\(([^()]{2,80})\)")
_IN_COMPOUND = lazy(r"(?<=\w[-‐‑–])")
_STANDS_FOR = lazy(r"(?<!\S)(\S{2,12}) (?:stands for|is short for) ")
_MARK = lazy(
    r"(?i)(?:[\"“(]|[.;:=] +|\b(?:stands? for|short for|means?|i\.e\.,?|aka|name is|in full,?) +)[\"“]?(?:the |an? )?"
)
_GOES_ON = lazy(r" (?:for|with|in|to|where)\b")
_ENDS_PHRASE = lazy(r"[\"”)]*\s*(?:$|[.,;:(\n–—=]|- |(?:which|that|is|are|it|used)\b)")


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """The letters of an acronym such as `ReLU`, `HMMs` or `i.i.d.`; nothing for any other text."""
    text = text.removesuffix("s") if text[-2:-1].isupper() else text
    if not _ACRONYM.fullmatch(text) or re.fullmatch("[IVX]+", text):
        return ""
    return "".join(
        letter for at, letter in enumerate(text) if letter.isupper() or (letter.isalpha() and (at == 0 or "." in text))
    ).lower()


def spells(acronym: str, phrase: str) -> bool:
    """Whether the letters start each word of the phrase in turn; a long word may give a second letter."""
    stop = lexicon.phrases("english.stop")

    def fits(rest: str, parts: list[str]) -> bool:
        if not rest or not parts:
            return not rest and not parts
        word = parts[0]
        twice = len(rest) > 1 and len(word) > 8 and rest[1] in word[3:-3] and fits(rest[2:], parts[1:])
        return (word[0] == rest[0] and (fits(rest[1:], parts[1:]) or twice)) or (word in stop and fits(rest, parts[1:]))

    parts = _PART.findall(folded(phrase))
    return (
        1 < len(parts) <= len(acronym) + 3
        and not re.search(r"[A-Za-z]\d", phrase)
        and parts[0][0] == acronym[0]
        and parts[-1] not in stop
        and fits(acronym, parts)
    )


def opening_expansion(acronym: str, text: str) -> Span | None:
    """The words with which an answer opens, if they spell the acronym out."""
    own = re.match(rf"(?i)\W*(?:an? |the )?{'.?'.join(acronym)}s?\b", text)
    opening = _INTRODUCTION.match(text, own.end() if own else 0)
    start = opening.end() if opening else 0
    ends = [part.end() for part in _PART.finditer(text, start, start + 100)]
    spans = (Span(start, end) for end in ends if spells(acronym, text[start:end]))
    return next(
        (
            span
            for span in spans
            if (_ENDS_PHRASE.match(text, span.end) or (len(acronym) > 2 and _GOES_ON.match(text, span.end)))
            and not re.search(r"[.;:]\s", text[slice(*span)])
        ),
        None,
    )


def marked_expansion(acronym: str, text: str) -> Span | None:
    """Words further on that spell the acronym out, and that quotes, brackets or a lead-in set apart."""
    starts = (mark.end() for mark in _MARK.finditer(text, 0, 300)) if len(acronym) > 2 else ()
    for start in starts:
        if text[start : start + 1].lower() == acronym[0] and (
            span := opening_expansion(acronym, text[start : start + 120])
        ):
            return Span(start + span.start, start + span.end)
    return None


def declared(text: str) -> Iterator[tuple[str, Span]]:
    """Each `long form (LF)`, `LF (long form)` and `LF stands for long form`."""
    for match in _BRACKETED.finditer(text):
        start = max(0, match.start() - 100)
        if acronym := letters(match[1]):
            before = list(_PART.finditer(text, start, match.start()))
            # The longest first, as a long word alone may seem to give two of the letters.
            spans = (Span(part.start(), before[-1].end()) for part in before[-len(acronym) - 3 :])
            span = next((span for span in spans if spells(acronym, text[slice(*span)])), None)
            # Part of a compound is not what the author spelled out: `non-negative` is not `negative`.
            if span and not _IN_COMPOUND.match(text, span.start):
                yield acronym, span
        elif (last := _PART.findall(text, start, match.start())) and (acronym := letters(last[-1])):
            yield from [(acronym, Span(*match.span(1)))] if spells(acronym, match[1]) else ()
    for match in _STANDS_FOR.finditer(text) if "stands for" in text or "short for" in text else ():
        if (acronym := letters(match[1])) and (
            span := opening_expansion(acronym, text[match.end() : match.end() + 120])
        ):
            yield acronym, Span(match.end() + span.start, match.end() + span.end)


def parts(expansion: str) -> list[str]:
    return [
        stem(word) for word in words(expansion) if word not in lexicon.phrases("english.stop") and not word.isdigit()
    ]


def same(first: str, second: str) -> bool:
    """Whether two expansions are one, up to inflection, spacing, typing slips and a last word left out."""
    from rapidfuzz.distance import OSA

    a, b = parts(first), parts(second)
    slips = len(a) == len(b) and all(
        OSA.distance(x, y) <= (len(x) > 5) or _is_clipped(x, y) for x, y in zip(a, b, strict=True)
    )
    is_shortened = a == b[: len(a)] or b == a[: len(b)]
    return slips or is_shortened or _joined(first) == _joined(second)


def _joined(phrase: str) -> str:
    return "".join(word.removesuffix("ed") for word in words(phrase)).rstrip("s")


def _is_clipped(first: str, second: str) -> bool:
    """Whether one shortens the other, as `gyro` does `gyroscope`, or they are one long word with two endings."""
    short, long = sorted((first, second), key=len)
    is_contraction = len(short) == 2 < len(long) - 2 and short == long[0] + long[-1]
    return (
        is_contraction
        or (len(short) > 2 and len(long) > len(short) + 2 and long.startswith(short))
        or (len(short) > 6 and long.startswith(short[:-1]))
    )


def overlap(first: str, second: str) -> float:
    a, b = set(parts(first)), set(parts(second))
    return len(a & b) / max(len(a), len(b), 1)
