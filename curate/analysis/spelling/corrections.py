"""Finds what an unknown word was meant to be. With no good candidate it is taken to be jargon."""

import json
import shutil
import subprocess
import sysconfig
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from curate.model.errors import CurateError
from curate.text import lexicon
from curate.text.dictionary import Dictionary, frequencies
from curate.text.words import stem, uninflected

_SHORTEST, _LONG = 5, 9
_HABIT = 3
_COMMON = 300


class Correction(NamedTuple):
    """It is `certain` when it is a recorded misspelling with one correction."""

    text: str
    certain: bool = False
    is_jargon: bool = False
    uses: int = 0


def recorded(words: Iterable[str]) -> dict[str, list[str]]:
    """The corrections that `typos` has on record."""
    program = shutil.which("typos", path=sysconfig.get_path("scripts")) or shutil.which("typos")
    if program is None:
        raise CurateError("the `typos` program is missing; reinstall curate-notes")
    command = [program, "--isolated", "--format", "json", "-"]
    done = subprocess.run(command, input="\n".join(words), capture_output=True, text=True, check=False)
    return {found["typo"]: found["corrections"] for found in map(json.loads, done.stdout.splitlines())}


class Corrector:
    def __init__(self, counts: Counter[str], dictionary: Dictionary, suspects: Iterable[str]) -> None:
        self.counts, self.dictionary = counts, dictionary
        self.recorded = recorded(suspects)

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in sorted(self.counts.keys() | self.dictionary.extra):
            found[word[0]].append(word)
        return found

    def correct(self, word: str) -> Correction | None:
        if word in self.recorded and len(word) > 3:
            best = max(self.recorded[word], key=self.counts.__getitem__)
            if self.counts[word] < _HABIT or self.counts[best] > self.counts[word]:
                # `algorithmical` may be meant as it stands, or as another form of its word.
                is_certain = len(self.recorded[word]) == 1 and best != f"{word}ly"
                return Correction(best, is_certain, best in self.dictionary.extra, _HABIT)
        if len(word) < _SHORTEST:
            return None
        if self.dictionary.knows(word):
            return self._nearest(word, 1)
        return self._nearest(word, 1) or self._parted(word) or (self._nearest(word, 2) if len(word) >= _LONG else None)

    def _nearest(self, word: str, slips: int) -> Correction | None:
        """A word of this collection or of a pack, where the unknown word is not a habit of the writer."""
        near = process.extract(
            word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        candidates = [other for other, distance, _ in near if distance and self._may_mean(word, other, slips)]
        best = max(candidates, key=lambda other: (self.counts[other], other in self.dictionary.extra), default=None)
        return Correction(best, is_jargon=best in self.dictionary.extra, uses=self.counts[best]) if best else None

    def _may_mean(self, word: str, other: str, slips: int) -> bool:
        used, is_jargon = self.counts[other], other in self.dictionary.extra
        is_habit = used >= _HABIT * self.counts[word]
        if len(other) < _SHORTEST or not (
            is_habit or (self.counts[word] < _HABIT and self.dictionary.vouches_for(other))
        ):
            return False
        if self.dictionary.knows(word):
            # `hyperlane` is built like a word. It is a slip only inside a word that the notes use a lot.
            return (
                (is_habit or (is_jargon and len(word) >= _LONG))
                and len(word) != len(other)
                and not _differs_in_affix(word, other)
            )
        if (
            uninflected(word) == uninflected(other)
            and word.startswith(other) != other.startswith(word)
            and {word[-1], other[-1]} & set("sd")
        ):
            return False
        if slips == 1:
            # A short word with another last letter, such as `truthy`, is more often a coinage.
            return len(word) > 6 or not (word[:-1] in (other, other[:-1]) or other[:-1] == word)
        return (Counter(word) - Counter(other)).total() < 2 and word[-2:] == other[-2:] and (is_jargon or used > 1)

    def _parted(self, word: str) -> Correction | None:
        """Two words that pasting ran together. Compounds are common, so one word must be small or the whole long."""
        glue = lexicon.phrases("spelling.glue")

        def is_used(part: str, times: int) -> bool:
            return part in glue or (self.counts[part] >= times and frequencies().get(part, 0) > _COMMON)

        for first, second in ((word[:at], word[at:]) for at in range(1, len(word) - 1)):
            # Short words such as `as` and `it` end too many real words.
            is_glued = first in glue or (second in glue and second[0] not in "ai" and first[-1] != second[0])
            is_long = (
                len(word) > _LONG
                and min(len(first), len(second)) > 3
                and self.counts[word] == 1
                and second.endswith(("ed", "ing"))
            )
            if (
                self.counts[word] < _HABIT
                and (is_glued or is_long)
                and is_used(first, 2)
                and is_used(second, 1 if is_long else 2)
            ):
                return Correction(f"{first} {second}")
        return None


def _differs_in_affix(word: str, other: str) -> bool:
    return word[:3] != other[:3] or word.startswith(other) or other.startswith(word) or stem(word) == stem(other)
