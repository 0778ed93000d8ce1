"""The one notion of "the same concept": entries that share a name, in the same sense."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from curate.analysis.pairs.index import Index, linked
from curate.analysis.pairs.same_answers import in_question
from curate.analysis.pairs.subjects import Subject
from curate.model.note import Note
from curate.text import acronyms
from curate.text.dictionary import frequency, is_foreign, is_unabridged, is_word
from curate.text.terms import is_slip, topic
from curate.text.words import lemmas

_MAX_SENSES = 12
# On the Zipf scale: once in thirty million words.
_RARE = 1.5


def concepts(index: Index) -> list[list[Note]]:
    """Each group of two or more entries on one concept, where one of them is in question."""
    asked = index.derive(in_question)
    names = _Namesakes(index)
    names.prepare(asked)
    found = linked((at for at, note in enumerate(names.notes) if id(note) in asked), names.partners)
    return [[names.notes[at] for at in group] for group in found]


def concept_numbers(index: Index) -> dict[int, int]:
    """By the id of each entry that is in a group, the number of that group."""
    return {id(note): at for at, members in enumerate(index.derive(concepts)) for note in members}


class _Namesakes:
    """Entries by their names. The first entry of a name stands for it when names are compared."""

    def __init__(self, index: Index) -> None:
        self.notes = notes = [note for note in index.notes if note.keys.is_concept]
        self._index = index
        self._links, self._spells = cache(self._same_sense), cache(self._is_spelled_by)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._acronyms: dict[str, dict[str, int]] = defaultdict(dict)
        self._phrases: dict[str, list[int]] = defaultdict(list)
        for at, note in enumerate(notes):
            keys = note.keys
            if keys.letters:
                self._acronyms[keys.letters[0] + keys.letters[-1]].setdefault(keys.letters, at)
            if keys.ends and keys.names[0] not in self._by_name:
                self._phrases[keys.ends].append(at)
            for name in keys.names:
                self._by_name[name].append(at)
        # Names one slip apart share a long start or a long end, so sorting brings them together.
        long = [name for name in self._by_name if may_slip(name)]
        self._orders = {1: sorted(long), -1: sorted([name[::-1] for name in long])}

    def prepare(self, asked: set[int]) -> None:
        """Compares each entry with the first of its name. Doing so in one batch shares the work over the cores."""
        shared = ([self.notes[at] for at in members] for members in self._by_name.values() if len(members) > 1)
        pairs = [(notes[0], note) for notes in shared if not asked.isdisjoint(map(id, notes)) for note in notes[1:]]
        self._index.compare(Subject.is_repeat, pairs)

    def _is_same(self, first: int, second: int) -> bool:
        return self._index.compare(Subject.is_repeat, [(self.notes[first], self.notes[second])])[0]

    def partners(self, at: int) -> Iterator[int]:
        keys = self.notes[at].keys
        for name in keys.names:
            members = self._by_name[name]
            if len(members) > 1:
                yield from self._links(name).get(at, ())
            if members[0] == at and may_slip(name):
                yield from (other for other in self._slips(name) if self._is_mistyped(*sorted((at, other))))
        if keys.ends and self._by_name[keys.names[0]][0] == at:
            yield from (short for short in self._acronyms[keys.ends].values() if self._spells(short, at))
        if keys.letters and self._acronyms[ends := keys.letters[0] + keys.letters[-1]][keys.letters] == at:
            yield from (long for long in self._phrases[ends] if self._spells(at, long))

    def _same_sense(self, name: str) -> dict[int, list[int]]:
        """The entries of this name that each is linked to. Each is compared with one entry per sense, for speed."""
        links: dict[int, list[int]] = {}
        seen: list[int] = []
        for member in self._by_name[name]:
            first = next((other for other in seen if self._is_same(other, member)), None)
            links[member] = [] if first is None else [first]
            if first is not None:
                links[first].append(member)
            elif len(seen) < _MAX_SENSES:
                seen.append(member)
        return links

    def _slips(self, name: str) -> Iterator[int]:
        for way, order in self._orders.items():
            place = bisect_left(order, name[::way])
            for other in (each[::way] for each in order[max(0, place - 1) : place + 2]):
                if other != name and is_slip(*sorted((name, other))):
                    yield self._by_name[other][0]

    def _is_mistyped(self, first: int, second: int) -> bool:
        """Whether the two are of one sense, and their names differ in one word, which one of them misspells."""
        ours, theirs = (lemmas(topic(self.notes[at].subject).name) for at in (first, second))
        odd = set(ours) ^ set(theirs)
        # People seldom mistype the ends of a word, so `lvscan` and `pvscan` are two words.
        is_one_word = len(odd) == 2 and len({(word[0], word[-1]) for word in odd}) == 1 and any(map(_is_no_word, odd))
        # The dictionary is English, so it cannot tell a slip from a rare word of another language.
        return is_one_word and not any(map(is_foreign, odd)) and self._is_same(first, second)

    def _is_spelled_by(self, short: int, long: int) -> bool:
        """Whether the acronym stands for the long term: the notes say so, or the two entries share a word."""
        letters, name = self.notes[short].keys.letters, topic(self.notes[long].subject).name
        pair = self.notes[short], self.notes[long]
        return acronyms.spells(letters, name) and self._index.compare(Subject.is_spelled_by, [pair])[0]


def _is_no_word(word: str) -> bool:
    return len(word) > 4 and frequency(word) < _RARE and not (is_word(word) or is_unabridged(word))


def may_slip(name: str) -> bool:
    return len(name) > 6 and name.isalpha()
