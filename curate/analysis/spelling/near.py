"""Finds the words that are one slip away from a word."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase

from curate.model.vocabulary import Vocabulary
from curate.text import dictionary
from curate.text.terms import halves

_LONGEST = 40


def neighbours(word: str) -> list[str]:
    """Every string that is. A letter put before a word makes an identifier, and is no slip."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    gaps = [*cuts, *((head, tail[1:]) for head, tail in cuts[1:-1])]
    found = [f"{head}{letter}{tail}" for head, tail in gaps for letter in ascii_lowercase]
    found += [head + tail[1:] for head, tail in cuts[1:]]
    return found + [head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-2]]


def near_words(file: Vocabulary, terms: frozenset[str]) -> dict[str, list[str]]:
    """For each word that the dictionary lacks, those in it or among the `terms`."""
    return {word: _known_beside(word, terms) for word in sorted(file.counts.keys() - dictionary.listed())}


@lru_cache(maxsize=30_000)
def _known_beside(word: str, terms: frozenset[str]) -> list[str]:
    near = neighbours(word) if len(word) <= _LONGEST and word not in terms else []
    return sorted(dictionary.listed().intersection(near) | terms.intersection(near))


class OwnWords:
    """A collection's words that no list has. They change with each edit, and are few enough to index at each run."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_half: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in words:
            for half in halves(word, len(word)):
                self._by_half[half, len(word)].append(word)

    def beside(self, word: str) -> set[str]:
        from rapidfuzz.distance import OSA

        sizes = range(len(word) - 1, len(word) + 2)
        alike = (
            other for size in sizes for half in halves(word, size) for other in self._by_half.get((half, size), ())
        )
        near = {other for other in alike if OSA.distance(word, other, score_cutoff=1) == 1}
        return near and near.intersection(neighbours(word))
