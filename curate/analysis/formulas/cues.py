"""Looks for the phrases of `formulas.toml` in a sentence.

A list's pattern is slow to compile and to run, so it is used only where the sentence has all the words of a phrase.
"""

import re
from functools import cache, lru_cache

from curate.text import lexicon

_WORD = re.compile(r"\w+")


def has(cues: str, text: str) -> bool:
    (telling, single, longer), said = _words_of_list(cues), _words(text)
    if telling.isdisjoint(said):
        return False
    return not single.isdisjoint(said) or (any(map(said.issuperset, longer)) and bool(_pattern(cues).search(text)))


def opens(cues: str, text: str) -> bool:
    return has(cues, text) and bool(_pattern(cues).match(text))


def without(cues: str, text: str) -> str:
    return _pattern(cues).sub("", text) if has(cues, text) else text


def _pattern(cues: str) -> re.Pattern[str]:
    return lexicon.pattern(f"formulas.{cues}")


@lru_cache(maxsize=2048)
def _words(text: str) -> frozenset[str]:
    """With the empty word, by which a phrase of signs alone is found."""
    return frozenset(["", *_WORD.findall(text.lower())])


@cache
def _words_of_list(cues: str) -> tuple[frozenset[str], frozenset[str], list[frozenset[str]]]:
    """The longest word of each phrase, the phrases that are one word, and the words of each of the others."""
    phrases = {phrase.lower() for phrase in lexicon.phrases(f"formulas.{cues}")}
    single = frozenset(filter(_WORD.fullmatch, phrases))
    longer = [_words(phrase) for phrase in phrases - single]
    return single.union(max(words, key=len) for words in longer), single, longer
