"""Sorts repeated entries into groups, each under the one rule that fits it best."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from curate.model.finding import Problem
from curate.model.note import Note
from curate.rules.collection import Collection, groups
from curate.rules.concepts import concepts, connected
from curate.rules.conflict.pairs import in_conflict
from curate.rules.stub.house import house_stubs
from curate.text import lexicon, similarity
from curate.text.terms import is_generic, unasked
from curate.text.words import words

Kind = Literal["file", "exact", "near", "concept", "answer"]

_SHORTEST_ANSWER = 5
_SHORTEST_DECK = 8


class Group(NamedTuple):
    kind: Kind
    notes: list[Note]
    size: int = 0


def text_of(note: Note) -> list[str]:
    """Link addresses aside, unless they are all that there is."""
    body = note.entry.body
    return similarity.tokens(body.masked(keep=("maths", "unclosed", "code", "block", "image"))) or similarity.tokens(
        body.text
    )


def duplicates(collection: Collection) -> list[Group]:
    unwritten = {id(note) for note, _ in collection.derive(house_stubs)}
    written = [note for note in collection.notes if note.is_entry and not note.is_stub and id(note) not in unwritten]
    texts = {id(note): text_of(note) for note in written}
    named = [note for note in written if texts[id(note)] and not _is_part(note)]
    exact = groups(
        named,
        lambda note: (note.key, note.language, note.entry.variant, _context(note, texts[id(note)]), *texts[id(note)]),
    )
    found = list(_by_file(exact, written))
    settled = {id(note) for group in exact for note in group[1:]} | collection.derive(in_conflict) | unwritten
    sheets = _formula_sheets(written)
    concept_of = {}
    for number, members in enumerate(collection.derive(concepts)):
        concept_of.update(dict.fromkeys(map(id, members), number))
        kept = [note for note in members if id(note) not in settled and not _is_part(note)]
        # A formula sheet goes with the notes that explain its formulas, and does not repeat them.
        if sum(note.path in sheets for note in kept) == 1:
            kept = [note for note in kept if note.path not in sheets]
        # So does a quiz, which asks on purpose what the notes say.
        if sum(map(_is_quiz, kept)) == 1:
            kept = [note for note in kept if not _is_quiz(note)]
        first, *later = kept or members[:1]
        essences = [similarity.essence(texts.get(id(note), [])) for note in (first, *later)]
        is_near = len(essences[0]) > 3 and all(
            similarity.is_near(essences[0], other, strict=False) for other in essences
        )
        found.append(Group("near" if is_near else "concept", [first, *later]))
    rest = [note for note in named if id(note) not in settled]
    for members in _same_answers(rest, texts):
        distinct = {concept_of.get(id(note), id(note)): note for note in reversed(members)}
        found.append(Group("answer", list(distinct.values())[::-1]))
    return [group for group in found if len(group.notes) > 1]


def _formula_sheets(written: list[Note]) -> set[str]:
    """The files in which nearly every answer is a bare formula."""
    sizes = Counter(note.path for note in written)
    bare = Counter(
        note.path for note in written if any(note.entry.body.of_kind("maths")) and not words(note.entry.body.masked())
    )
    return {path for path, count in bare.items() if count >= max(_SHORTEST_DECK, 0.8 * sizes[path])}


def _is_quiz(note: Note) -> bool:
    return any(lexicon.pattern("terms.quizzes").search(parent) for parent in note.entry.parents)


def _is_part(note: Note) -> bool:
    """An `Example` or `References` section, unlike a `Definition`, is not an entry on its parent's concept."""
    return is_generic(note.term) and (note.subject == note.term or unasked(note.subject) == note.subject.strip(" ?:._"))


def _context(note: Note, text: list[str]) -> tuple[str, ...]:
    """`Cost: high` under two headings is said of two things."""
    return note.entry.parents[-1:] if len(text) < _SHORTEST_ANSWER and len(note.entry.parents) > 1 else ()


def _by_file(exact: list[list[Note]], written: list[Note]) -> Iterator[Group]:
    """One deck kept in two files is one problem, however many cards it has."""
    sizes = Counter(note.path for note in written)
    pairs = Counter((group[0].path, note.path) for group in exact for note in group[1:] if note.path != group[0].path)
    copied = {
        pair for pair, count in pairs.items() if count >= max(_SHORTEST_DECK, 0.8 * min(map(sizes.__getitem__, pair)))
    }
    reported = set()
    for first, *later in exact:
        for note in later:
            if (pair := (first.path, note.path)) in copied and pair not in reported:
                reported.add(pair)
                yield Group("file", [first, note], pairs[pair])
        yield Group("exact", [first, *(note for note in later if (first.path, note.path) not in copied)])


def _same_answers(notes: list[Note], texts: dict[int, list[str]]) -> list[list[Note]]:
    essences = {at: similarity.essence(texts[id(note)]) for at, note in enumerate(notes) if not note.entry.has_children}
    long_enough = {at: said for at, said in essences.items() if sum(len(word) > 2 for word in said) >= _SHORTEST_ANSWER}
    links = [
        (a, b)
        for a, b in similarity.candidates(long_enough)
        if similarity.is_near(essences[a], essences[b], strict=True)
        and not _are_siblings(notes[a], notes[b], texts[id(notes[a])] == texts[id(notes[b])])
    ]
    return [[notes[at] for at in group] for group in connected(links)]


def _are_siblings(first: Note, second: Note, same_text: bool) -> bool:
    """Terms on one template, such as `RAID 5` and `RAID 6`, whose answers differ in a detail or are short."""
    a, b = set(words(first.subject)), set(words(second.subject))
    one_template = len(a & b) >= max(len(a), len(b)) - 1 and bool(a - b and b - a)
    # In a list of names, one more name makes another answer.
    listed = first.entry.body.masked()
    is_other_list = not same_text and listed.count(",") >= 0.7 * len(words(listed))
    return (
        first.entry.variant != second.entry.variant
        or is_other_list
        or (one_template and (not same_text or len(first.entry.body.text) < 60))
    )


def problems(collection: Collection, kind: Kind, message: str, help: str) -> Iterator[Problem]:
    """One for each group, on its last entry."""
    for group in collection.derive(duplicates):
        if group.kind == kind:
            first, *others, last = group.notes
            related = (first.at_term("first here"), *(note.at_term("and here") for note in others))
            text = message.format(term=last.term, other=first.term, path=first.path, size=group.size)
            yield Problem(last.at_term(), text, help=help, related=related)
