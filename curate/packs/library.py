"""The packs in use, and the look-up of concepts by any of their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import compress, count, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import rtoml

from curate.model.errors import CurateError
from curate.packs.knowledge import Knowledge
from curate.packs.model import Pack
from curate.text import acronyms, lexicon
from curate.text.prepared import Prepared
from curate.text.terms import phrase_key
from curate.text.words import WORD

if TYPE_CHECKING:
    from curate.packs.formulas import Identities, KnownFormula

BUILT_IN = Path(__file__).parent / "data"
_LONGEST_NAME = 7
_OPENING = 6


class ConceptName(NamedTuple):
    """`concepts` are the names of the concepts that the words from `first` to `last` may mean."""

    concepts: tuple[str, ...]
    first: int
    last: int


class Library:
    def __init__(self, packs: list[Pack], own: list[Pack] | None = None, keys: dict[str, str] | None = None) -> None:
        """`own` are the user's packs, which come first. Notes are held against the facts of those alone.

        `keys` has those of some phrases, ready-made.
        """
        self.keys = dict(keys or {})
        self.packs = [*(own or ()), *packs]
        self.own: dict[str, Knowledge] = Library(own).knowledge if own else {}
        self._may_open = lru_cache(maxsize=30_000)(self._opens_a_name)

    @cached_property
    def formulas(self) -> dict[str, list["KnownFormula"]]:
        """By concept name."""
        # The formula engine is slow to import, and many notes have no formula.
        from curate.packs.formulas import KnownFormula

        found: dict[str, list[KnownFormula]] = defaultdict(list)
        for pack in self.packs:
            for concept in pack.concept:
                found[concept.name] += [KnownFormula(pack, concept, formula) for formula in concept.formula]
        return dict(found)

    @cached_property
    def knowledge(self) -> dict[str, Knowledge]:
        """By concept name."""
        found = defaultdict(list)
        for concept in (concept for pack in self.packs for concept in pack.concept):
            found[concept.name].append(concept)
        return {name: Knowledge(parts) for name, parts in found.items()}

    @cached_property
    def subjects(self) -> dict[str, str]:
        """By concept name, the subject of the first pack that has it."""
        return {concept.name: pack.subject for pack in reversed(self.packs) for concept in pack.concept}

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words of the concepts' names and facts, in lower case."""
        concepts = (concept for pack in self.packs for concept in pack.concept)
        text = " ".join(line for concept in concepts for line in (concept.name, *concept.aliases, *concept.facts))
        return frozenset(re.findall(r"[a-z]{4,}", text.lower()))

    @cached_property
    def by_letters(self) -> dict[str, list[Knowledge]]:
        """By the letters of each acronym."""
        found = defaultdict(list)
        for known in self.knowledge.values():
            for letters in dict.fromkeys(acronyms.letters(each) or each.lower() for each in known.acronyms):
                found[letters].append(known)
        return dict(found)

    def _key(self, phrase: str) -> str:
        return self.keys.get(phrase) or phrase_key(phrase)

    @cached_property
    def _names(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for pack in self.packs:
            for concept in pack.concept:
                for name in (*map(self._key, (concept.name, *concept.aliases, *concept.covers)), *concept.acronyms):
                    found[name][concept.name] = None
        return dict(found)

    @cached_property
    def _before_hyphen(self) -> frozenset[str]:
        """How acronyms such as `t-SNE` start."""
        return frozenset(name.partition("-")[0] for name in self._names if "-" in name)

    @cached_property
    def short_names(self) -> dict[str, list[str]]:
        """The concepts by short names, such as `normal` for `normal distribution`.

        Those count only beside an aspect such as `density`.
        """
        found = defaultdict(list)
        for concept in (concept for pack in self.packs for concept in pack.concept if concept.formula):
            for name in (concept.name, *concept.aliases, *concept.covers):
                short, _, last = name.rpartition(" ")
                if short and last in lexicon.phrases("formulas.filler"):
                    found[self._key(short)].append(concept.name)
        return dict(found)

    @cached_property
    def identities(self) -> "Identities":
        from curate.packs.formulas import Identities

        return Identities(known for formulas in self.formulas.values() for known in formulas)

    @cached_property
    def _openings(self) -> set[str]:
        """How names may start, so that most words are passed over at once."""
        return {name[:length] for name in self._names for length in range(_OPENING + 1)}

    def formulas_of(self, concepts: Iterable[str]) -> tuple["KnownFormula", ...]:
        """The concepts' own formulas; identities are found by their shape instead."""
        found = (known for name in dict.fromkeys(concepts) for known in self.formulas[name])
        return tuple(known for known in found if not known.formula.identity)

    def named(self, phrase: str) -> tuple[str, ...]:
        """The concepts that a whole phrase names. An acronym on its own counts in any case."""
        spellings = (phrase, phrase.removesuffix("s"), phrase_key(phrase), phrase.upper())
        return next((tuple(self._names[name]) for name in spellings if name in self._names), ())

    def called(self, name: str) -> list[Knowledge]:
        """The concepts that a term may be."""
        return [self.knowledge[each] for each in self.named(name) if self.knowledge[each].is_called(name)]

    def opening(self, text: str, start: int, end: int) -> tuple[tuple[str, ...], int]:
        """The concepts whose name stands at `start`, and the offset after it."""
        found = list(islice(WORD.finditer(text, start, end), _LONGEST_NAME))
        written = [word[0] for word in found]
        mention = self._mention(written, list(map(phrase_key, written)), 0) if written else None
        return (mention.concepts, found[mention.last - 1].end()) if mention else ((), start)

    def mentions(self, text: str) -> Iterator[ConceptName]:
        """The longest names in the text, from left to right."""
        written = WORD.findall(text)
        return self.names_among(written, list(map(phrase_key, written)))

    def names_among(self, written: list[str], keys: list[str]) -> Iterator[ConceptName]:
        """Like `mentions`, for a text that is already cut into words, each with its key."""
        reached = 0
        for first in compress(count(), map(self._may_open, written)):
            if first >= reached and (mention := self._mention(written, keys, first)):
                reached = mention.last
                yield mention

    def _opens_a_name(self, word: str) -> bool:
        is_name = word in self._names or word.removesuffix("s") in self._names or word in self._before_hyphen
        return is_name or phrase_key(word)[:_OPENING] in self._openings

    def _mention(self, written: list[str], keys: list[str], first: int) -> ConceptName | None:
        word, end, names = written[first], first + _LONGEST_NAME, self._names
        is_hyphenated = word in self._before_hyphen
        if is_hyphenated or "".join(keys[first : first + 2])[:_OPENING] in self._openings:
            for last in range(min(end, len(keys)), first + 1, -1):
                concepts = names.get("".join(keys[first:last]))
                if concepts := concepts or (names.get("-".join(written[first:last])) if is_hyphenated else None):
                    return ConceptName(tuple(concepts), first, last)
        concepts = names.get(word) or names.get(word.removesuffix("s")) or names.get(keys[first])
        return ConceptName(tuple(concepts), first, first + 1) if concepts else None


def read_pack(path: Path) -> Pack:
    try:
        return msgspec.convert(rtoml.loads(path.read_text("utf-8-sig")), Pack)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise CurateError(f"{path}: {' '.join(str(error).split())}") from error


@cache
def _built_in() -> Library:
    paths = sorted(BUILT_IN.rglob("*.toml"))
    wording = [*lexicon.FOLDER.glob("english.*"), *lexicon.FOLDER.parent.glob("*.py"), Path(__file__)]
    prepared = Prepared("packs", [*paths, *sorted(wording)], tuple[list[Pack], dict[str, str], frozenset[str]])
    if ready := prepared.read():
        library = Library(ready[0], keys=ready[1])
        library.vocabulary = ready[2]
        return library
    library = Library(packs := list(map(read_pack, paths)))
    names = [name for pack in packs for each in pack.concept for name in (each.name, *each.aliases, *each.covers)]
    prepared.offer(lambda: (packs, {name: phrase_key(name) for name in names}, library.vocabulary))
    return library


def load(paths: tuple[Path, ...] = (), glossaries: Iterable[Pack] = ()) -> Library:
    """The built-in packs and the user's. The user's are checked now; the built-in ones by the tests."""
    own = [read_pack(path) for path in paths]
    for path, pack in zip(paths, own, strict=True):
        for known in (known for formulas in Library([pack]).formulas.values() for known in formulas):
            for problem in known.problems():
                raise CurateError(f"{path}: {known.title}: {problem}")
    own += glossaries
    return Library(_built_in().packs, own, _built_in().keys) if own else _built_in()
