"""The lexicon: which words say the same, and which are sides of one scale."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.text import lexicon
from curate.text.statements.values import Thing
from curate.text.words import folded, singular, stem, uninflected, words

_LONGEST_PHRASE = 3
_TOKEN = lazy(r"[^\W_]+(?:['’][^\W_]+|[.,]\d+)*")
_SUFFIXES = {"": "", "ed": "", "d": "", "ing": "", "ly": "", "ied": "y"}


class Meaning(NamedTuple):
    """`key` is shared by derived forms and synonyms, and a stop word has none.

    An `idle` word, such as `method` or `makes`, does not tell one statement from another.
    """

    key: str
    things: tuple[Thing, ...]
    idle: bool


class Word(NamedTuple):
    """A word or a known phrase in a text, with the parts of its `Meaning`."""

    text: str
    start: int
    end: int
    key: str
    things: tuple[Thing, ...]
    idle: bool

    @property
    def direction(self) -> Thing | None:
        return next((thing for thing in self.things if thing.scale.startswith("direction")), None)


def words_of(text: str, span: Span | None = None) -> list[Word]:
    tokens = list(_TOKEN.finditer(text, *(span or (0, len(text)))))
    plain = [folded(token[0]) for token in tokens]
    bases, found, at = tuple(map(uninflected, plain)), [], 0
    while at < len(tokens):
        length = min(_LONGEST_PHRASE, len(tokens) - at)
        while length > 1 and bases[at : at + length] not in phrases():
            length -= 1
        said = " ".join(plain[at : at + length])
        found.append(Word(said, tokens[at].start(), tokens[at + length - 1].end(), *meaning(said)))
        at += length
    return found


@cache
def phrases() -> dict[tuple[str, ...], tuple[Thing, ...]]:
    """The entries of `scales.toml`. A scale is named by its list and its place there."""
    found: dict[tuple[str, ...], tuple[Thing, ...]] = defaultdict(tuple)
    for kind, scales in lexicon.table("scales").items():
        for number, line in enumerate(scales):
            for side, spellings in enumerate(line.split("|")):
                thing = Thing(f"{kind} {number}", str(side))
                for phrase in {tuple(map(uninflected, words(each))) for each in spellings.split(",")}:
                    found[phrase] += (thing,)
    return dict(found)


@cache
def _antonyms() -> dict[str, list[str]]:
    found = defaultdict(list)
    for pair in (lexicon.FOLDER / "antonyms.txt").read_text("utf-8").splitlines():
        for word in pair.split() if pair[0] != "#" else ():
            found[word].append(pair)
    return found


def _opposed(word: str) -> list[Thing]:
    plain = lexicon.table("english")["verbs"].get(word) or singular(word)
    bare = (plain.removesuffix(suffix) + ending for suffix, ending in _SUFFIXES.items() if plain.endswith(suffix))
    lemma = next((each for each in (*bare, plain.removesuffix("ing") + "e") if each in _antonyms()), "")
    return [Thing(pair, lemma) for pair in _antonyms().get(lemma, ())]


def _base(word: str) -> str:
    """The word without its inflection. An adverb stays whole, as `really` says far less than `real`."""
    return word if word.endswith("ly") else uninflected(word)


@cache
def _idle() -> frozenset[str]:
    return frozenset(map(_base, lexicon.phrases("statements.light") | lexicon.phrases("statements.kinds")))


@lru_cache(maxsize=30_000)
def meaning(word: str) -> Meaning:
    """Of a folded word, or of a phrase that the lexicon has."""
    listed = phrases().get(tuple(map(uninflected, word.split())), ())
    synonym = next((thing.scale for thing in listed if thing.scale.startswith("synonyms")), "")
    things = [thing for thing in listed if thing.scale != synonym]
    if is_negator(word) or word in lexicon.phrases("english.stop"):
        return Meaning("", tuple(things), True)
    is_idle = _base(word) in _idle()
    return Meaning(synonym or stem(word), (*things, *([] if is_idle else _opposed(word))), is_idle)


def is_negator(word: str) -> bool:
    return word.replace("'", "") in lexicon.phrases("statements.negators")
