"""Which entries are exported."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from curate.analysis.pairs.index import linked
from curate.edit.combine import combined, disagree
from curate.edit.export.original import with_answers
from curate.engine.collection import Collection
from curate.engine.policy.scores import Faults
from curate.engine.policy.selection import enabled
from curate.model.entry import Entry, Written
from curate.model.note import Note
from curate.model.passage import Passage, Span
from curate.readers.regions import labelled
from curate.rules.registry import STUB_RULES

# `duplicate/answer` is not among these: both questions are worth asking.
_SAME_ENTRY = ("duplicate/exact", "duplicate/near", "duplicate/concept", "duplicate/file")
# The other stubs, such as an entry with a TODO in it, have an answer to study.
_UNANSWERED = ("stub/empty", "stub/placeholder", "stub/template", "stub/pointer", "stub/repeats-term")
_OF_ONE_NOTE = ("guid", "notetype", "deck")
# Bounds the comparisons for one entry. Those that stay apart lose nothing.
_MOST_COMPARED = 20


class Chosen(NamedTuple):
    entry: Entry
    guid: str
    path: str
    number: int


def fitness(collection: Collection) -> Faults:
    """The faults that a card would have. The deck is written so that no brace ends a cloze early."""
    found = (each for each in collection.findings if each.rule != "formula/cloze-braces")
    return Faults(found, collection.recall.reader, collection.reviewed.is_confirmed)


def unanswered(collection: Collection) -> list[Note]:
    """The entries with no real answer, drafts too, but for those whose finding is suppressed."""
    rules = [rule for rule in STUB_RULES if rule.about.name in _UNANSWERED]
    stubs = (note for note in collection.entries if collection.faults.judged(note)[0] == "stub")
    return [note for note in stubs if any(any(rule.check(note, collection.context)) for rule in rules)]


def chosen(
    collection: Collection, guids: Mapping[tuple[str, int], str], left_out: list[Note], merge: bool
) -> list[Chosen]:
    notes, gone = collection.notes, {(note.path, note.number) for note in left_out}
    entries = {at: note.entry for at, note in enumerate(notes) if (note.path, note.number) not in gone}
    partners = defaultdict(list)
    for first, second in _duplicates(collection) if merge else ():
        partners[first].append(second)
        partners[second].append(first)
    for group in linked(list(partners), partners.__getitem__):
        # An entry from Anki has a review history, which its GUID keeps.
        kept = sorted((at for at in group if at in entries), key=lambda at: "guid" not in entries[at].fields)
        for first, *others in _agreeing({at: entries[at] for at in kept}):
            if others:
                entries[first] = _merged([entries[first], *map(entries.pop, others)])
    places = {at: (notes[at].path, notes[at].number) for at in entries}
    return [Chosen(entry, guids.get(places[at], ""), *places[at]) for at, entry in entries.items()]


def _agreeing(entries: dict[int, Entry]) -> list[list[int]]:
    """The keys, in groups of which no two members disagree."""
    groups: list[list[int]] = []
    copies = defaultdict(list)
    for at, entry in entries.items():
        copies[entry.term.text, entry.body.text].append(at)
    for first, *_ in copies.values():
        with_room = (group for group in groups[-_MOST_COMPARED:] if len(group) < _MOST_COMPARED)
        fitting = (group for group in with_room if not any(disagree(entries[at], entries[first]) for at in group))
        if group := next(fitting, None):
            group.append(first)
        else:
            groups.append([first])
    return [
        [at for each in group for at in copies[entries[each].term.text, entries[each].body.text]] for group in groups
    ]


def _merged(entries: list[Entry]) -> Entry:
    first = entries[0]
    body, fields = combined(entries)
    fields |= {name: value for name, value in first.fields.items() if name in _OF_ONE_NOTE}
    merged = replace(
        first, body=Passage(body, ((0, 0),), first.body.regions), fields=fields, anki=with_answers(entries)
    )
    if any(entry.direction != first.direction for entry in entries):
        merged = replace(merged, direction="both")
    if body == first.body.text:
        return merged
    code = [Span(start, end) for _, start, end, inner in first.body.of_kind("block") if inner == (start, end)]
    back = None if first.kind == "cloze" else labelled(merged.body, code)
    return replace(merged, written=Written(first.written.front if first.written else None, back))


def _duplicates(collection: Collection) -> Iterator[tuple[int, int]]:
    """Pairs of duplicates, as indices into the notes. Findings that are suppressed, and conflicts, give none."""
    notes, is_shown = collection.notes, enabled(collection.config)
    places = {(note.path, note.number): at for at, note in enumerate(notes)}
    for finding in collection.findings:
        if finding.rule not in _SAME_ENTRY or not is_shown(finding.rule):
            continue
        group = [places[each.path, each.entry] for each in finding.blamed if (each.path, each.entry) in places]
        if finding.rule == "duplicate/file":
            paths = {each.path for each in finding.blamed}
            copies = defaultdict(list)
            for at, note in enumerate(notes):
                if note.path in paths and note.is_entry:
                    copies[note.key, note.entry.body.text, note.entry.variant].append(at)
            groups = [same for same in copies.values() if len({notes[at].path for at in same}) > 1]
        else:
            groups = [group]
        for same in groups:
            # Clozes that hide different words are different cards.
            yield from (
                (same[0], at)
                for at in same[1:]
                if notes[at].entry.fields.get("cloze") == notes[same[0]].entry.fields.get("cloze")
            )
