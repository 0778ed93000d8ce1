"""The pairs of entries that speak of one subject, and so could contradict each other."""

from collections import defaultdict
from itertools import compress

from curate.analysis.pairs.concepts import concepts
from curate.analysis.pairs.index import Index
from curate.analysis.pairs.same_answers import in_question
from curate.analysis.pairs.subjects import Subject
from curate.model.note import Note

MOST_RIVALS = 6
# Past this many entries on one subject, each is compared with the first alone.
_CROWD = 50


def rivals(index: Index) -> list[tuple[Note, Note]]:
    """Each is (earlier, later). Unlike for a repeat, `What does a flux do?` is the rival of `Flux`."""
    asked, named = index.derive(in_question), defaultdict(list)
    for note in filter(can_conflict, index.notes):
        for name in dict.fromkeys((*note.keys.names, *note.keys.subjects)):
            named[name].append(note)
    # Names that are a letter apart are left out: if their answers conflict, they are probably two things.
    grouped = (pair for group in index.derive(concepts) for pair in _pairs(list(filter(can_conflict, group))))
    found = [(a, b) for a, b in grouped if a.keys.letters or b.keys.letters or {*a.keys.names} & {*b.keys.names}]
    shared = (group for group in named.values() if len(group) > 1 and not asked.isdisjoint(map(id, group)))
    namesakes = [pair for group in shared for pair in _pairs(group)]
    found += compress(namesakes, index.compare(Subject.is_same, namesakes))
    return list({(id(earlier), id(later)): (earlier, later) for earlier, later in found}.values())


def can_conflict(note: Note) -> bool:
    return note.keys.is_concept and note.may_be_english and not note.is_label and (not note.is_stub or note.is_draft)


def _pairs(group: list[Note]) -> list[tuple[Note, Note]]:
    return [
        (earlier, later)
        for at, later in enumerate(group)
        for earlier in group[: min(at, MOST_RIVALS if at < _CROWD else 1)]
        if earlier.keys.exact != later.keys.exact
    ]
