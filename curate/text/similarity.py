"""Finds texts that say the same in nearly the same words, without comparing every pair."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from itertools import combinations, filterfalse

from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.terms import is_slip
from curate.text.words import folded, singular

_TOKEN = lazy(r"\w++|[+/^=<>]|-(?:(?<![\w\n]-)(?=\w)|(?<=[\w)] -)(?= [\w(]{1,3}\b)|(?<=\b\w-)(?=\w\b))")
_SKETCH = 4
_BITS = 251
MOST_RIVALS = 6
_MAX_RESPELLED = 10
_ADDED = 0.2


def tokens(text: str) -> list[str]:
    """Words and the signs of maths; punctuation, case and markup do not count."""
    return _TOKEN.findall(folded(text).replace("'", ""))


def essence(found: list[str]) -> list[str]:
    return list(map(singular, filterfalse(lexicon.phrases("english.stop").__contains__, found)))


def bands(hashed: set[int]) -> tuple[int, ...]:
    """Keys to look a text up by: one for each three of its four lowest-hashed words.

    Near copies nearly always share one.
    """
    return tuple(map(sum, combinations(sorted(hashed)[:_SKETCH], _SKETCH - 1)))


def signature(hashed: set[int]) -> bytes:
    """A bit for each word, so that texts with little in common are told apart at a glance."""
    bits = 0
    for each in hashed:
        bits |= 1 << each % _BITS
    return bits.to_bytes(_BITS // 8 + 1)


def hashes(words: Collection[str]) -> set[int]:
    return set(map(zlib.crc32, map(str.encode, words)))


class Bands:
    """Finds the texts that share a band. Each meets only a band's first few, so many copies stay cheap."""

    def __init__(self, bands: list[tuple[int, ...]], signatures: list[bytes]) -> None:
        self._bands, self._bits = bands, list(map(int.from_bytes, signatures))
        self._buckets: dict[int, list[int]] = defaultdict(list)
        for at, own in enumerate(bands):
            for band in own:
                self._buckets[band].append(at)

    def candidates(self, at: int) -> list[int]:
        met: set[int] = set()
        for band in self._bands[at]:
            bucket = self._buckets[band]
            met.update(bucket if at in (first := bucket[:MOST_RIVALS]) else first)
        return [other for other in met - {at} if may_be_near(self._bits[at], self._bits[other])]


def may_be_near(ours: int, theirs: int) -> bool:
    """Whether two signatures share at least a third of their bits."""
    return 3 * (ours & theirs).bit_count() >= (ours | theirs).bit_count()


def is_near(first: list[str], second: list[str], strict: bool) -> bool:
    """Whether two texts are nearly the same.

    `strict` allows words to be added, shortened or mistyped, but none to be replaced or moved.
    """
    from rapidfuzz.distance import LCSseq

    if min(len(first), len(second)) < 0.6 * max(len(first), len(second)):
        return False
    longest = max(len(first), len(second))
    if not strict:
        return LCSseq.similarity(first, second) >= 0.7 * longest
    removed, added = _differences(first, second)
    if min(len(removed), len(added)) > _MAX_RESPELLED or len(removed) + len(added) > longest / 2:
        return False
    kept = [word for word in removed if not any(_is_respelling(word, other) for other in added)]
    new = [word for word in added if not any(_is_respelling(word, other) for other in removed)]
    changes_meaning = any(word in lexicon.phrases("statements.negators") or not word.isalpha() for word in kept + new)
    return (
        not (kept and new)
        and not changes_meaning
        and not set(removed) & set(added)
        and len(kept + new) <= _ADDED * longest
    )


def _differences(first: list[str], second: list[str]) -> tuple[list[str], list[str]]:
    from rapidfuzz.distance import LCSseq

    edits = LCSseq.editops(first, second)
    return [first[e.src_pos] for e in edits if e.tag == "delete"], [
        second[e.dest_pos] for e in edits if e.tag == "insert"
    ]


def _is_respelling(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    return word.isalpha() and other.isalpha() and (long.startswith(short) or is_slip(word, other))
