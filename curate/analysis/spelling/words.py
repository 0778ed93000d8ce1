"""The words of the notes: how often each is used, and how far the place of each use excuses it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from math import inf
from typing import NamedTuple

from curate.model.note import Note
from curate.model.passage import Passage, Span
from curate.model.patterns import lazy
from curate.model.vocabulary import Vocabulary
from curate.text import dictionary
from curate.text.language import language

_ANY_WORD = lazy(r"[a-z][a-z]{2,}+")
# A word on its own: no part of an identifier, a path, an address or a word in another script.
_WORD = lazy(r"(?<![^\s(\[\"“‘*>/-])[A-Za-z][a-z]{2,39}(?=['’]s\b|[.,;:!?)\]\"”*]*(?:\s|$)|-[^\W\d])")
# A slash between two long words is an "or".
_PATH = lazy(r"(?:[^\sa-zA-Z(]\S*|(?<![a-zA-Z])[a-zA-Z]{1,4})/$")
_LETTERS = lazy(r"[^\W\d_]+")
_SENTENCE_START = lazy(r"(?:^|[.!?:\n>•*-])[\s*\"“(]*$")
_MARKED_LETTER = lazy(r"[^\W\d](?:</?\w+>|\*+)$")
# What follows an author's name in a citation: an initial, a year or `et al`.
_CITATION = lazy(r",? (?:[A-Z]\.[ ,A-Z]|\(?(?:1[5-9]|20)\d\d[a-z]?\)|et al\b)")
_SURNAME = lazy(r" ([A-Z][a-z]+)")
_REACH = 60
_MOSTLY_STRANGE = 0.3
# A word of this frequency is no sign of another language or of jargon, listed or not.
_WIDESPREAD = 3.5
# Frequencies: a word above the first is seldom a slip, and one above the second is seldom a surname.
_IN_USE, _RARE_NAME = 1.5, 2.5
# What each of these adds to the doubt, on the scale of a correction's odds.
_CAPITAL, _SHORT_NAME, _LONG_NAME = 0.6, 2.0, 1.1
_STRANGE_NEIGHBOUR, _NO_SENTENCE, _JOINED = 1.5, 0.6, 0.7
# A long name seldom lies beside a word by chance.
_LONGEST_SHORT_NAME = 8
_ALL_STRANGE, _USUALLY_STRANGE, _FEW_WORDS = 10.0, 0.05, 50


class Use(NamedTuple):
    """`doubt` is how much likelier a strange word is to be meant here than in plain English prose."""

    text: str
    span: Span
    doubt: float


def vocabulary(notes: list[Note]) -> Vocabulary:
    passages = [passage for note in notes for passage in prose(note)]
    text = " ".join(passage.masked() for passage in passages)
    code = " ".join(each.text[start:end] for each in passages for _, start, end, _ in each.of_kind("code", "block"))
    return Vocabulary(dict(Counter(_ANY_WORD.findall(text.lower()))), dict.fromkeys(_ANY_WORD.findall(code.lower()), 1))


def strangeness(file: Vocabulary, unlisted: Iterable[str]) -> float:
    """The doubt in a whole file: the more of its words are unlisted, the less one more of them says."""
    strange = sum(file.counts[word] for word in unlisted)
    return _ALL_STRANGE * max(0, strange / (sum(file.counts.values()) + _FEW_WORDS) - _USUALLY_STRANGE)


def prose(note: Note) -> list[Passage]:
    """The parts of an entry that its author wrote, if that may be in English."""
    entry = note.entry
    return ([entry.term, entry.body] if entry.is_titled else [entry.body]) if note.may_be_english else []


def uses(note: Note, words: Set[str]) -> Iterator[Use]:
    for passage in prose(note):
        text = passage.masked(fill="_")
        lower = text.lower()
        if (
            not any(word in lower for word in words)
            if len(words) < _FEW_WORDS
            else words.isdisjoint(_ANY_WORD.findall(lower))
        ):
            continue
        for match in _WORD.finditer(text):
            if match[0].lower() in words:
                yield Use(match[0], passage.span(*match.span()), _doubt(passage, text, *match.span()))


def is_english_around(text: str, start: int, end: int) -> bool:
    """Whether the text there is English. Languages alternate even within a sentence, so the words nearby decide."""
    before, after = _around(text, start, end)
    nearby = [word for word in _LETTERS.findall(f"{before} {after}") if len(word) > 2]
    strange = sum(map(_is_strange, nearby))
    return language(f"{before} {after}") in ("english", "") and strange <= max(1, _MOSTLY_STRANGE * len(nearby))


def _doubt(passage: Passage, text: str, start: int, end: int) -> float:
    word, (before, after) = text[start:end], _around(text, start, end)
    # A word alone in quotation marks is being talked about, and its spelling may be the point.
    is_cited = before[-1:] + after[:1] in ('""', "“”")
    is_split_by_markup = _MARKED_LETTER.search(passage.text[max(0, start - 20) : start])
    is_part = is_split_by_markup or _PATH.search(before) or _is_fragment(before, word, after)
    if is_cited or is_part or _is_name(before, word, after) or not is_english_around(text, start, end):
        return inf
    beside = [*re.findall(r"([^\W\d_]{3,})[ -]$", before), *re.findall(r"^[ -]([^\W\d_]{3,})", after)]
    may_be_name = not _SENTENCE_START.search(before) or any(each[0].isupper() for each in beside)
    as_name = _SHORT_NAME if len(word) <= _LONGEST_SHORT_NAME else _LONG_NAME
    return (
        word[0].isupper() * (as_name if may_be_name else _CAPITAL)
        + _STRANGE_NEIGHBOUR * any(map(_is_strange, beside))
        + _NO_SENTENCE * (language(f"{before} {after}") != "english")
        + _JOINED * (before.endswith(("-", "/")) or after.startswith("-"))
    )


def _is_name(before: str, word: str, after: str) -> bool:
    """Whether it is cited as an author, or is a word in some use that has `'s` or a surname after it."""
    if not word[0].isupper():
        return False
    surname = _SURNAME.match(after)
    is_personal = after.startswith(("'s", "’s")) or (surname and dictionary.frequency(surname[1].lower()) < _RARE_NAME)
    # A year may also follow the last word of a title.
    is_cited = _CITATION.match(after) and not re.search(r"\w [A-Z][a-z]+ $", before)
    return bool(is_cited or (is_personal and dictionary.frequency(word.lower()) > _IN_USE))


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The whole words within reach on each side."""
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    return (
        re.sub(r"^\w+", "", before) if start > _REACH else before,
        re.sub(r"\w+$", "", after) if end + _REACH < len(text) else after,
    )


def _is_fragment(before: str, word: str, after: str) -> bool:
    """Whether it makes a word with what stands beside it, or is a combining form such as `phono-`."""
    wholes = [
        *(head + word for head in re.findall(r"([a-zA-Z]+)-?\s*$", before)),
        *(word + tail for tail in re.findall(r"^-?\s*([a-z]+)", after)),
    ]
    return any(dictionary.is_word(whole.lower()) for whole in wholes) or word[-1] + after[:1] == "o-"


def _is_strange(word: str) -> bool:
    return not (word.isupper() or dictionary.is_word(word.lower()) or dictionary.frequency(word.lower()) > _WIDESPREAD)
