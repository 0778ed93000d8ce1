"""Words that are typed twice in a row."""

import re
from collections.abc import Iterator
from itertools import compress
from operator import eq

from curate.analysis.spelling.words import is_english_around, prose
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import dictionary, lexicon
from curate.text.language import language

# The second is in lower case, as it is not in a name that repeats.
_DOUBLE = lazy(r"(?<![^\s(])([A-Za-z][a-z]*)(?: |\r?\n)(?=[a-z])(?i:\1)(?=[.,;]?(?:\s|$))")
_REACH, _FEWEST_WORDS = 60, 3


def doubles(note: Note) -> Iterator[tuple[str, Span]]:
    """Each word, with the span of the pair."""
    for passage in prose(note):
        text = passage.masked(fill="_")
        for match in _DOUBLE.finditer(text) if _has_a_pair(text) else ():
            span = passage.span(*match.span())
            # The pair is longer in the file if markup, such as the edge of a cell, parts the two.
            if span.end - span.start == len(match[0]) and _is_slip(match):
                yield match[1], span


def is_small(word: str) -> bool:
    return any(word.lower() in lexicon.phrases(name) for name in ("english.stop", "spelling.never_doubled"))


def _has_a_pair(text: str) -> bool:
    """Whether any word follows itself. This is several times as quick as `_DOUBLE`, so it is tried first."""
    said = text.lower().replace("(", " ").replace(".", " ").replace(",", " ").replace(";", " ").split()
    return any(map(str.isalpha, compress(said, map(eq, said, said[1:]))))


def _is_slip(match: re.Match[str]) -> bool:
    text, (start, end), word = match.string, match.span(), match[1].lower()
    if word in lexicon.phrases("spelling.may_be_doubled") or (len(word) == 1 and word != "a"):
        return False
    before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    after = text[end : end + _REACH].partition("\n")[0]
    # A longer run is meant, and so is a pair that stands in no sentence.
    is_run = word in (*before.lower().split()[-1:], *after.split()[:1])
    if is_run or len(f"{before} {after}".split()) < _FEWEST_WORDS or not is_english_around(text, start, end):
        return False
    # Within a sentence, a capital makes the first a name.
    if match[1][0].isupper() and before.endswith(("a ", "an ", "the ")):
        return False
    if word in lexicon.phrases("spelling.never_doubled"):
        return True
    # Any other word may be a label that its own text starts with, at a capital or a line break.
    if match[0] != f"{word} {word}":
        return False
    if word in lexicon.phrases("english.stop"):
        return not lexicon.expression("spelling.ends_a_clause").search(before + word)
    return language(before) == "english" and dictionary.is_word(word)
