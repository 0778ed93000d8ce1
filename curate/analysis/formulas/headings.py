"""Which pack formulas a term or a label calls for."""

from functools import cache, lru_cache

from msgspec import Struct

from curate.analysis.formulas import cues
from curate.packs.formulas import KnownFormula
from curate.packs.library import ConceptName, Library
from curate.text import lexicon
from curate.text.terms import phrase_key
from curate.text.words import WORD, singular

_LONGEST_ASPECT = 4
_LONGEST_LABEL = 3


class Naming(Struct, frozen=True):
    """The pack formulas and aspects that a text names.

    It is `exact` if it names one concept, or an aspect of it, and nothing else.
    """

    formulas: tuple[KnownFormula, ...]
    aspects: frozenset[str]
    exact: bool


@cache
def _idle_words() -> frozenset[str]:
    return frozenset(map(singular, lexicon.phrases("formulas.filler") | lexicon.phrases("english.stop")))


def in_family(text: str, family: str, library: Library, inherited: tuple[KnownFormula, ...] = ()) -> Naming:
    """Like `heading`, but a short label may borrow a word of its `family`.

    Under `Distances`, `Manhattan` means the Manhattan distance.
    """
    found = heading(text, library, inherited)
    label = text.strip(" :*|")
    if found.formulas or found.aspects or not 0 < len(label.split()) <= _LONGEST_LABEL or not label[-1].isalnum():
        return found
    cuts, nouns = [(label, ""), label.rpartition(" ")[::2]], WORD.findall(family)[-_LONGEST_LABEL:]
    names = ((f"{first} {word}", rest) for first, rest in cuts if first for word in nouns)
    completed = (heading(f"{name} {rest}", library) for name, rest in names if library.named(name))
    return next(
        (each for each in completed if each.exact and set(each.formulas) - set(heading(family, library).formulas)),
        found,
    )


@lru_cache(maxsize=4096)
def heading(text: str, library: Library, inherited: tuple[KnownFormula, ...] = ()) -> Naming:
    """`inherited` are the formulas whose aspects the text may name without naming their concept."""
    text = cues.without("openers", text)
    keys = list(map(phrase_key, written := WORD.findall(text)))
    mentions = [mention for mention in library.names_among(written, keys) if library.formulas_of(mention.concepts)]
    if not mentions and (whole := library.named(text.strip())):
        mentions = [ConceptName(whole, 0, len(keys))]
    runs = _runs(keys)

    def aspects_of(formulas: tuple[KnownFormula, ...]) -> set[str]:
        return {aspect for known in formulas for aspect in known.aspects if aspect in runs}

    taken = {at for mention in mentions for at in range(mention.first, mention.last)}
    for run in filter(library.short_names.__contains__, runs):
        concepts, places = tuple(library.short_names[run]), range(*runs[run])
        if taken.isdisjoint(places) and aspects_of(library.formulas_of(concepts)) - {run}:
            mentions.append(ConceptName(concepts, places.start, places.stop))

    if not mentions and not aspects_of(inherited):
        return Naming((), frozenset(), all(map(_is_idle, keys)))

    def is_aspect(mention: ConceptName) -> bool:
        """In `variance of the uniform distribution`, the variance is an aspect and not the concept."""
        others = library.formulas_of(name for other in mentions if other != mention for name in other.concepts)
        return "".join(keys[mention.first : mention.last]) in aspects_of(others + inherited)

    subjects = [mention for mention in mentions if not is_aspect(mention)] or (mentions[:1] if not inherited else [])
    formulas = library.formulas_of(name for mention in subjects for name in mention.concepts)
    in_names = {at for mention in subjects for at in range(mention.first, mention.last)}
    aspects = {aspect for aspect in aspects_of(formulas or inherited) if not in_names.issuperset(range(*runs[aspect]))}
    # In `Xavier uniform initialization`, an aspect parts the words of the name.
    in_names |= {
        at for at, key in enumerate(keys) for each in subjects if key in map(phrase_key, each.concepts[0].split())
    }
    used = in_names.union(*(range(*runs[aspect]) for aspect in aspects))
    is_all_used = all(at in used or _is_idle(key) for at, key in enumerate(keys))
    return Naming(formulas, frozenset(aspects), is_all_used and len({mention.concepts for mention in subjects}) < 2)


def _runs(keys: list[str]) -> dict[str, tuple[int, int]]:
    """Every few words in a row, joined, with where they start and end."""
    runs = {}
    for first in range(len(keys)):
        run, last = "", first
        for key in keys[first : first + _LONGEST_ASPECT]:
            run, last = run + key, last + 1
            runs[run] = first, last
    return runs


def _is_idle(key: str) -> bool:
    return key in _idle_words() or key.isdigit()
