"""The pairs of entries that speak of one subject, and so could contradict each other."""

from collections import defaultdict
from functools import cache

from curate.analysis.answers import in_question
from curate.analysis.concepts import concepts
from curate.analysis.index import Index
from curate.analysis.senses import Sense
from curate.model.note import Note
from curate.text.terms import is_generic

_MOST_RIVALS = 6
# Past this many entries on one subject, each is compared with the first alone.
_CROWD = 50


def rivals(index: Index) -> list[tuple[Note, Note]]:
    """Each is (earlier, later). Unlike duplicates, a card may be the rival of a page, and a question of a term."""
    asked, named = index.derive(in_question), defaultdict(list)
    for note in filter(can_conflict, index.notes):
        for name in dict.fromkeys((*note.keys.names, *note.keys.subjects)):
            named[name].append(note)
    notes = {id(note): note for note in index.notes}
    sense = cache(lambda key: Sense(notes[key], index.context.library))
    found = [pair for group in index.derive(concepts) for pair in _pairs(list(filter(can_conflict, group)))]
    found += [
        (earlier, later)
        for group in named.values()
        if len(group) > 1 and not asked.isdisjoint(map(id, group))
        for earlier, later in _pairs(group)
        if sense(id(earlier)).has_same_subject(sense(id(later)))
    ]
    distinct = {(id(earlier), id(later)): (earlier, later) for earlier, later in found}
    return [pair for (first, second), pair in distinct.items() if not sense(first).is_asked_elsewhere(sense(second))]


def can_conflict(note: Note) -> bool:
    return note.keys.is_concept and not note.is_stub and note.may_be_english and not is_generic(note.term)


def _pairs(group: list[Note]) -> list[tuple[Note, Note]]:
    return [
        (earlier, later)
        for at, later in enumerate(group)
        for earlier in group[: min(at, _MOST_RIVALS if at < _CROWD else 1)]
        if earlier.keys.exact != later.keys.exact
    ]
