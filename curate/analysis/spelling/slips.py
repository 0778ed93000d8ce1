"""How a writer slips. A cost of 1 makes a slip ten times rarer than the commonest kind."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations

from rapidfuzz.distance import OSA, Prefix

from curate.text import lexicon

_DOUBLING, _SWAP, _OMISSION, _CONFUSION, _STRAY, _ANY = 0.0, 0.4, 0.5, 1.0, 1.2, 2.2
# A word's first letter is seldom wrong.
_AT_START = 1.5
_SECOND_SLIP = 1.0


def cost(written: str, meant: str) -> float:
    """The cost of the one or two slips that turn `meant` into `written`."""
    if OSA.distance(written, meant) <= 1:
        return _cost_of_one(written, meant)
    between = (each for each in _mended_once(written, meant) if OSA.distance(each, meant) == 1)
    costs = (_cost_of_one(written, each) + _cost_of_one(each, meant) for each in between)
    return _SECOND_SLIP + min(costs, default=2 * _ANY)


def is_usual(written: str, meant: str) -> bool:
    """False for one letter in place of a quite different one, which is as likely to be two slips from another word."""
    return OSA.distance(written, meant) > 1 or _cost_of_one(written, meant) < _ANY


def _mended_once(written: str, meant: str) -> Iterator[str]:
    at = Prefix.similarity(written, meant)
    head, tail, due = written[:at], written[at:], meant[at : at + 1]
    yield from (head + due + tail, head + due + tail[1:], head + tail[1:], head + tail[1::-1] + tail[2:])


def _cost_of_one(written: str, meant: str) -> float:
    at = Prefix.similarity(written, meant)
    longer = max(written, meant, key=len)
    if len(written) == len(meant):
        if sorted(written) == sorted(meant):
            return _SWAP + _AT_START * (at == 0)
        kind = _CONFUSION if (written[at], meant[at]) in _confusable() else _ANY
    elif at and longer[at] == longer[at - 1]:
        return _DOUBLING
    else:
        kind = _OMISSION if longer is meant else _STRAY
    return kind + _AT_START * (at == 0)


@cache
def _confusable() -> set[tuple[str, ...]]:
    spelling = lexicon.table("spelling")
    beside = (row[at : at + 2] for row in spelling["keyboard"] for at in range(len(row) - 1))
    return {pair for letters in (*spelling["sound_alike"], *beside) for pair in permutations(letters, 2)}
