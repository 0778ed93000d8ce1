"""Finds texts that say the same in nearly the same words, without comparing every pair."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from curate.text import lexicon
from curate.text.terms import is_slip
from curate.text.words import folded, singular

_TOKEN = re.compile(r"\w+|[+/^=<>]|(?<![\w\n])-(?=\w)|(?<=[\w)] )-(?= [\w(]{1,3}\b)|(?<=\b\w)-(?=\w\b)")
_SKETCH = 4
_MAX_RIVALS = 6
_MAX_RESPELLED = 10
_ADDED = 0.2


def tokens(text: str) -> list[str]:
    """Words and the signs of maths; punctuation, case and markup do not count."""
    return _TOKEN.findall(folded(text).replace("'", ""))


def essence(found: list[str]) -> list[str]:
    stop = lexicon.phrases("english.stop")
    return [singular(token) for token in found if token not in stop]


def candidates(texts: dict[int, list[str]]) -> Iterator[tuple[int, int]]:
    """Pairs that share three of their four lowest-hashed words, as near copies nearly always do."""
    buckets: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for at, words in texts.items():
        sketch = sorted({zlib.crc32(word.encode()) for word in words})[:_SKETCH]
        met = set()
        for band in combinations(sketch, _SKETCH - 1):
            bucket = buckets[band]
            met.update(bucket)
            if len(bucket) < _MAX_RIVALS:
                bucket.append(at)
        yield from ((other, at) for other in sorted(met))


def is_near(first: list[str], second: list[str], strict: bool) -> bool:
    """`strict` allows words to be added, shortened or mistyped, but none to be replaced or moved."""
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
    changes_meaning = any(word in lexicon.phrases("claims.negators") or not word.isalpha() for word in kept + new)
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
