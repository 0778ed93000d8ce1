"""Weighs a word as it stands against the words that it may be a slip for.

All weights are powers of ten, so they add. The odds of a correction are how often it is meant, less the cost of the
slip, less how likely the word is to be meant as it stands.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from math import log10
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from curate.analysis.spelling import slips
from curate.analysis.spelling.near import OwnWords
from curate.model.basis import Basis
from curate.model.interruption import interruptible
from curate.model.vocabulary import Vocabulary
from curate.text import dictionary, lexicon
from curate.text.dictionary import frequency

# For the word as it stands, by its length: the shorter it is, the likelier it is to lie near another by chance.
_NOVELTY = {3: 8.6, 4: 5.4, 5: 3.8, 6: 3.0, 7: 2.4, 8: 1.9, 9: 1.4, 10: 1.0}
_LONG_NOVELTY = 0.6
# For the word as it stands: each tenfold of uses in the notes, and any use in code.
_HABIT, _IN_CODE = 2.0, 2.0
# Also for it: being a word with an affix, two words joined, in Webster's Second, or a rare word's plural.
_DERIVED, _COMPOUND, _UNABRIDGED, _PLURAL = 2.0, 1.2, 3.0, 6.0
# Also for it: another ending than the correction's, a scholarly such ending, and being commoner in another language.
_NEW_ENDING, _LEARNED, _FOREIGN = 1.2, 4.0, 3.0
# For a misspelling that `typos` has on record: the weight against it, the weight for the correction on record, and the
# most that the slip to that correction costs.
_ON_RECORD, _NAMED_BY_RECORD, _DEAREST_ON_RECORD = 1.8, 0.7, 1.5
# The cost of a lost space, the odds if it is lost in a set phrase, and how frequent the word beside it must be.
_RUN_TOGETHER, _SET_PHRASE, _PLAIN = 1.3, 2.0, 3.5
# A correction on record must be this frequent: specialists differ on how to spell their own words.
_GENERAL = 2.0
# Even a common slip is this much rarer than its word. One on record may be less so.
_LEAD, _RECORDED_LEAD = 2.7, 0.8
# A pack's word counts as at least this frequent, with a bonus if it is rare, as such words are hard to spell.
_PACK_WORD, _TERM_OF_ART = 4.3, 0.7
# Added to the count of all words, as a small collection says little about how often its writer uses one.
_SMALLEST_SAMPLE = 30_000
_LONG, _OFTEN = 8, 3
_COMMON, _EVERYDAY = 3.0, 5.5


class Correction(NamedTuple):
    """It `is_certain` when the misspelling is on record with no other correction."""

    text: str
    odds: float
    is_certain: bool
    basis: Basis


class Corrector:
    """`terms` are the words of the packs."""

    def __init__(self, notes: Vocabulary, terms: frozenset[str]) -> None:
        self._counts, self._code, self._terms = Counter(notes.counts), notes.in_code, terms
        self._own = OwnWords(notes.counts.keys() - dictionary.listed() - terms)
        self._sample = self._counts.total() + _SMALLEST_SAMPLE

    def corrections(self, words: dict[str, list[str]], records: dict[str, list[str]]) -> dict[str, Correction]:
        """A correction for each word that is likelier a slip than not. Each comes with the listed words near it."""
        found = {word: self._likeliest(word, words[word], records[word]) for word in interruptible(words)}
        return {word: best for word, best in found.items() if best}

    def _likeliest(self, word: str, listed: list[str], on_record: list[str]) -> Correction | None:
        if phrase := _phrases().get(word):
            return Correction(phrase, _SET_PHRASE, is_certain=False, basis=Basis.KNOWN_TYPO)
        forms = {word, *dictionary.respelt(word)}
        if dictionary.is_word(word) or forms & self._terms:
            return None
        on_record = [other for other in on_record if frequency(other) > max(_GENERAL, frequency(word) + _RECORDED_LEAD)]
        near = self._near(word, listed).union(on_record)
        candidates = [*self._slipped(word, near, on_record), *self._parted(word)]
        weight, best = max(candidates, default=(0, ""))
        if not best or forms & near or (best not in on_record and _is_inflection(word, best)):
            return None
        odds = weight + _ON_RECORD * bool(on_record) - self._familiarity(word)
        # The other lists are slow to load, and can only lower the odds.
        if odds > 0 and (odds := odds - self._plausibility(word, best, best in on_record)) > 0:
            unknown = Basis.OWN_WORD if self._counts[word] >= _OFTEN else Basis.RARE_WORD
            return Correction(best, odds, on_record == [best], Basis.KNOWN_TYPO if on_record else unknown)
        return None

    def _near(self, word: str, listed: list[str]) -> set[str]:
        """Any word that is one slip away and, for a long word, those of the notes and packs that are two."""
        found = self._own.beside(word).union(listed)
        if len(word) >= _LONG:
            own = self._by_ends[word[0], word[-1]]
            found |= {each[0] for each in process.extract(word, own, scorer=OSA.distance, score_cutoff=2, limit=None)}
        return {other for other in found - {word} if self._is_sound(other, word)}

    def _is_sound(self, other: str, word: str) -> bool:
        """Whether `other` may serve as a correction. A rare, unlisted word must be used far more than the slip."""
        if other in self._terms or dictionary.is_word(other):
            return True
        used = self._counts[other]
        return frequency(other) > _COMMON or used >= self._counts[word] * (3 if frequency(other) else 8)

    def _slipped(self, word: str, near: set[str], on_record: list[str]) -> Iterator[tuple[float, str]]:
        for other in near:
            cost = slips.cost(word, other)
            if other in on_record:
                yield self._usage(other) - min(cost, _DEAREST_ON_RECORD) + _NAMED_BY_RECORD, other
            elif on_record or frequency(word) <= max(0, frequency(other) - _LEAD - cost):
                yield self._usage(other) - cost, other

    def _parted(self, word: str) -> Iterator[tuple[float, str]]:
        """Each way to cut it in two, with its weight.

        Compounds are common, so one part must be a word that makes none.
        """
        leading, trailing = lexicon.phrases("spelling.glued_before"), lexicon.phrases("spelling.glued_after")
        for first, last in ((word[:at], word[at:]) for at in range(1, len(word))):
            if first in leading or last in trailing:
                rest = last if first in leading else first
                is_plain = len(rest) > 2 and self._counts[rest] > 1 and frequency(rest) > _PLAIN
                if (is_plain or rest in leading) and frequency(word) < frequency(rest) - _LEAD:
                    yield self._usage(rest) - _RUN_TOGETHER, f"{first} {last}"

    def _usage(self, word: str) -> float:
        own = dictionary.zipf(self._counts[word] / self._sample)
        general = min(map(frequency, word.split()))
        if word not in self._terms:
            return max(own, general)
        return max(own, general, _PACK_WORD) + _TERM_OF_ART * (general < _COMMON)

    def _familiarity(self, word: str) -> float:
        """How likely a word is to be meant, by its length and by how the notes use it."""
        habit = _HABIT * log10(self._counts[word]) + _IN_CODE * (word in self._code)
        return _NOVELTY.get(len(word), _LONG_NOVELTY) + habit

    def _plausibility(self, word: str, other: str, is_on_record: bool) -> float:
        """How much likelier the word is to be meant for being well formed, or a word of another language."""
        made = (
            _DERIVED * dictionary.is_derived(word),
            _COMPOUND * (" " not in other and dictionary.is_compound(word)),
            # `wich` is in Webster's, but far likelier a slip for `which`.
            _UNABRIDGED * (dictionary.is_unabridged(word) and not (is_on_record and frequency(other) > _EVERYDAY)),
            _PLURAL * dictionary.is_plural(word),
        )
        # New words are made by giving an old one another ending.
        is_new_ending = " " not in other and word[-2:] != other[-2:] and sorted(word) != sorted(other)
        ending = (_LEARNED if dictionary.is_learned(word) else _NEW_ENDING * (not is_on_record)) * is_new_ending
        return max(made) + ending + _FOREIGN * dictionary.is_foreign(word)

    @cached_property
    def _by_ends(self) -> dict[tuple[str, str], list[str]]:
        found = defaultdict(list)
        for word in [word for known in (self._counts, self._terms) for word in known if len(word) >= _LONG - 2]:
            found[word[0], word[-1]].append(word)
        return found


@cache
def _phrases() -> dict[str, str]:
    return {phrase.replace(" ", ""): phrase for phrase in lexicon.phrases("spelling.always_apart")}


def _is_inflection(word: str, other: str) -> bool:
    """Whether one is the other plus `s` or `d`, and `other` is rare. No list has every form of a rare word."""
    short, long = sorted((word, other), key=len)
    is_regular = long in (f"{short}s", f"{short}d" * short.endswith("e")) and not short.endswith(("s", "y"))
    return is_regular and frequency(other) < _COMMON
