"""The one notion of "the same concept": entries that share a name, in the same sense."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from curate.model.note import Note
from curate.rules.collection import Collection
from curate.rules.senses import Sense
from curate.text import acronyms
from curate.text.terms import is_generic, is_slip, other_names, topic

_MAX_SENSES = 12
_CAPITALS = re.compile(r"\b[A-Z]{2,5}\b")


def names(note: Note) -> list[str]:
    """The keys of every name that the entry goes by. A pack concept's key starts with `=`."""
    aliases = [alias for alias in note.entry.fields.get("aliases", ()) if isinstance(alias, str)]
    keys = [note.key, *(topic(name).key for name in (*other_names(note.subject), *aliases))]
    return list(dict.fromkeys([*filter(None, keys), *([f"={note.concept}"] if note.concept else [])]))


def concepts(collection: Collection) -> list[list[Note]]:
    """Each group of two or more entries on one concept."""
    notes = [note for note in collection.notes if note.is_entry and note.key and not is_generic(note.subject)]
    senses = [Sense(note, collection.context.library) for note in notes]
    by_name = defaultdict(list)
    for at, note in enumerate(notes):
        for name in names(note):
            by_name[name].append(at)
    links = [link for members in by_name.values() if len(members) > 1 for link in _same_sense(members, senses)]
    for first, second in _slips(list(by_name)):
        pair = [by_name[first][0], by_name[second][0]]
        # One letter makes another acronym: `uses of DNA` is no slip for `uses of RNA`.
        ours, theirs = (set(_CAPITALS.findall(notes[at].subject)) for at in pair)
        if not (ours - theirs and theirs - ours):
            links += _same_sense(pair, senses)
    links += _acronym_links(notes, senses, by_name)
    return [[notes[at] for at in group] for group in connected(links)]


def _same_sense(members: list[int], senses: list[Sense]) -> Iterator[tuple[int, int]]:
    """Each entry meets one entry of each sense seen so far, so thousands under one term cost no more each."""
    seen: list[int] = []
    for member in members:
        first = next((other for other in seen if senses[other].is_same(senses[member])), None)
        if first is not None:
            yield first, member
        elif len(seen) < _MAX_SENSES:
            seen.append(member)


def _slips(keys: list[str]) -> Iterator[tuple[str, str]]:
    """Keys one slip apart share a long start or a long end, so sorting brings them together."""
    keys = [key for key in keys if len(key) > 6 and key.isalpha()]
    for order in (sorted(keys), sorted(keys, key=lambda key: key[::-1])):
        yield from (pair for pair in pairwise(order) if is_slip(*pair))


def _acronym_links(notes: list[Note], senses: list[Sense], by_name: dict[str, list[int]]) -> Iterator[tuple[int, int]]:
    """A bare acronym and a term that it spells, where the notes say so or the two entries share a word."""
    short = {acronyms.letters(topic(note.subject).name): at for at, note in reversed(list(enumerate(notes)))}
    by_ends = defaultdict(list)
    for letters in filter(None, short):
        by_ends[letters[0], letters[-1]].append(letters)
    for members in by_name.values() if by_ends else ():
        name = topic(notes[members[0]].subject).name
        parts = re.findall(r"[^\W\d_]+", name.lower())
        for letters in by_ends.get((parts[0][0], parts[-1][0]), ()) if len(parts) > 1 else ():
            if acronyms.spells(letters, name) and senses[short[letters]].is_spelled_by(senses[members[0]], letters):
                yield short[letters], members[0]


def connected(links: list[tuple[int, int]]) -> list[list[int]]:
    """The groups that the links tie together, each in order."""
    leader: dict[int, int] = {}

    def find(item: int) -> int:
        while leader.setdefault(item, item) != item:
            leader[item] = leader[leader[item]]
            item = leader[item]
        return item

    for first, second in links:
        leader[find(second)] = find(first)
    found = defaultdict(list)
    for item in sorted(leader):
        found[find(item)].append(item)
    return [group for group in found.values() if len(group) > 1]
