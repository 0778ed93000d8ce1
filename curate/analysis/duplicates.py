"""Sorts repeated entries into groups, each under the one rule that fits it best."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple
from unicodedata import normalize

from curate.analysis.answers import same_answers, text_of
from curate.analysis.concepts import concepts
from curate.analysis.conflicts import in_conflict
from curate.analysis.house import house_stubs
from curate.analysis.index import Index, groups
from curate.model.finding import Problem
from curate.model.note import Note
from curate.text import lexicon, similarity
from curate.text.terms import is_generic, unasked
from curate.text.words import folded

Kind = Literal["file", "exact", "near", "concept", "answer"]

_SHORTEST_DECK = 8


class Group(NamedTuple):
    kind: Kind
    notes: list[Note]
    size: int = 0


def duplicates(index: Index) -> list[Group]:
    unwritten = {id(note) for note, _ in index.derive(house_stubs)}
    written = [note for note in index.notes if not note.is_stub and id(note) not in unwritten and note.is_entry]
    sizes, exact = Counter([note.path for note in written]), groups(written, lambda note: note.keys.exact)
    found = list(_by_file(exact, sizes))
    settled = {id(note) for group in exact for note in group[1:]} | index.derive(in_conflict) | unwritten
    bare = Counter([note.path for note in written if note.keys.is_bare_formula])
    sheets = {path for path, count in bare.items() if count >= max(_SHORTEST_DECK, 0.8 * sizes[path])}
    concept_of = {}
    for number, members in enumerate(index.derive(concepts)):
        concept_of.update(dict.fromkeys(map(id, members), number))
        for same in _by_word([note for note in members if id(note) not in settled and not is_part(note)]):
            found += _on_one_concept(same, sheets)
    for members in index.derive(same_answers):
        distinct = {concept_of.get(id(note), id(note)): note for note in reversed(members) if id(note) not in settled}
        found.append(Group("answer", list(distinct.values())[::-1]))
    return [group for group in found if len(group.notes) > 1]


def _by_word(notes: list[Note]) -> list[list[Note]]:
    """An accent may make another word, as in `si` and `sí`; answers with nothing in common show that it does."""
    found: list[list[Note]] = []
    for note in notes:
        if same := next((group for group in found if not _accent_parts(group[0], note)), None):
            same.append(note)
        else:
            found.append([note])
    return found


def _accent_parts(first: Note, second: Note) -> bool:
    one, other = (normalize("NFC", note.term).casefold() for note in (first, second))
    if one == other or folded(one) != folded(other) or first.is_stub or second.is_stub:
        return False
    return set(similarity.essence(text_of(first))).isdisjoint(similarity.essence(text_of(second)))


def _on_one_concept(notes: list[Note], formula_sheets: set[str]) -> Iterator[Group]:
    # A formula sheet goes with the notes that explain its formulas, and does not repeat them.
    if sum(note.path in formula_sheets for note in notes) == 1:
        notes = [note for note in notes if note.path not in formula_sheets]
    # So does a quiz, which asks on purpose what the notes say.
    if sum(map(_is_quiz, notes)) == 1:
        notes = [note for note in notes if not _is_quiz(note)]
    if len(notes) > 1:
        essences = ([] if note.is_stub else similarity.essence(text_of(note)) for note in notes)
        first = next(essences)
        is_near = len(first) > 3 and all(similarity.is_near(first, other, strict=False) for other in essences)
        yield Group("near" if is_near else "concept", notes)


def _is_quiz(note: Note) -> bool:
    return any(lexicon.pattern("terms.quizzes").search(parent) for parent in note.entry.parents)


def is_part(note: Note) -> bool:
    """An `Example` or `References` section, unlike a `Definition`, is not an entry on its parent's concept."""
    return is_generic(note.term) and (note.subject == note.term or unasked(note.subject) == note.subject.strip(" ?:._"))


def _by_file(exact: list[list[Note]], sizes: Counter[str]) -> Iterator[Group]:
    """One deck kept in two files is one problem, however many cards it has."""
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


def problems(index: Index, kind: Kind, message: str, help: str) -> Iterator[Problem]:
    """One for each group, on its last entry."""
    for group in index.derive(duplicates):
        if group.kind == kind:
            first, *others, last = group.notes
            related = (first.at_term("first here"), *(note.at_term("and here") for note in others))
            text = message.format(term=last.term, other=first.term, path=first.path, size=group.size)
            yield Problem(last.at_term(), text, help=help, related=related)
