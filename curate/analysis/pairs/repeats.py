"""Sorts repeated entries into groups, each under the one rule that fits it best."""

from collections.abc import Iterator
from itertools import combinations
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from curate.analysis.entry.keys import is_part
from curate.analysis.entry.prose import text_of
from curate.analysis.pairs.concepts import concept_numbers, concepts
from curate.analysis.pairs.conflicts import in_conflict
from curate.analysis.pairs.copied_files import Copies
from curate.analysis.pairs.fillers import fillers
from curate.analysis.pairs.index import Index, groups
from curate.analysis.pairs.same_answers import same_answers
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.text import similarity
from curate.text.terms import is_question, topic
from curate.text.words import content

Likeness = Literal["exact", "near", "concept", "answer"]

# In characters. A shorter answer may recur by chance.
_LONG_ANSWER = 150
_MOST_COMPARED, _MOST_PLACES = 12, 3
_CLOSEST_FIRST = (Basis.ONE_LIST, Basis.ONE_FILE, Basis.TWO_PAGES, Basis.TWO_FILES, Basis.TWO_FOLDERS)


class Repeat(NamedTuple):
    likeness: Likeness
    notes: list[Note]


def problems(index: Index, likeness: Likeness, message: str, help: str) -> Iterator[Problem]:
    """One problem for each group, on its last entry."""
    for repeat in index.derive(repeats):
        if repeat.likeness == likeness:
            first, *others, last = repeat.notes
            related = (first.at_term("first here"), *(note.at_term("and here") for note in others))
            yield Problem(
                last.at_term(), _basis(repeat), message.format(term=last.term, other=first.term), (), help, related
            )


def _basis(repeat: Repeat) -> Basis:
    likeness, notes = repeat
    if likeness == "answer" and not _is_long(notes):
        return Basis.SHARED_ANSWER
    # Cards on many topics may each be headed `Formula:`, or by the same words in another language.
    is_widespread = len({(note.path, note.entry.parents) for note in notes}) > _MOST_PLACES
    if not any(note.concept for note in notes) and (is_widespread or notes[0].term.endswith(":")):
        return Basis.LABEL
    pairs = list(combinations(notes[:_MOST_COMPARED], 2))
    placings = {_placing(*pair) for pair in pairs if likeness != "concept" or _is_one_term(*pair)}
    return min(placings, key=_CLOSEST_FIRST.index, default=Basis.SYNONYMS)


def _is_one_term(first: Note, second: Note) -> bool:
    """Whether the notes themselves show it: by the same words, an alias or an acronym, and not only through a pack."""
    shared = {*first.keys.names} & {*second.keys.names}
    if shared != {f"={first.concept}"} or first.keys.letters or second.keys.letters:
        return True
    return {*content(topic(first.subject).name)} == {*content(topic(second.subject).name)}


def repeats(index: Index) -> list[Repeat]:
    exact = groups(index.derive(_written), lambda note: note.keys.exact)
    found = [Repeat("exact", notes) for notes in exact]
    reported = {id(note) for notes in exact for note in notes[1:]} | index.derive(in_conflict) | index.derive(_filled)
    for members in index.derive(concepts):
        notes = _listed([note for note in members if id(note) not in reported and not is_part(note)])
        if len(notes) > 1:
            found.append(Repeat("near" if _are_near(notes) else "concept", notes))
    concept_of = index.derive(concept_numbers)
    for members in index.derive(same_answers):
        firsts = {concept_of.get(id(note), id(note)): note for note in reversed(members) if id(note) not in reported}
        found += _with_one_answer(list(firsts.values())[::-1])
    left = (Repeat(likeness, index.derive(copies).unexplained(_listed(notes))) for likeness, notes in found)
    return [repeat for repeat in left if len({_identity(note) for note in repeat.notes}) > 1]


def copies(index: Index) -> Copies:
    return Copies(index.derive(_written))


def _identity(note: Note) -> object:
    """Two exports of one Anki collection hold the very same note."""
    return str(note.entry.fields.get("guid") or "") or id(note)


def _filled(index: Index) -> set[int]:
    return {id(note) for filler in index.derive(fillers) for note in filler.notes}


def _written(index: Index) -> list[Note]:
    filled = index.derive(_filled)
    return [note for note in index.notes if note.is_entry and not note.is_stub and id(note) not in filled]


def _listed(notes: list[Note]) -> list[Note]:
    """Those in decks and glossaries, if there are two. A page on the same subject then takes no part."""
    listed = [note for note in notes if note.is_listed]
    return listed if len(listed) > 1 else notes


def _are_near(notes: list[Note]) -> bool:
    essences = ([] if note.is_stub else similarity.essence(text_of(note)) for note in notes)
    first = next(essences)
    return len(first) > 3 and all(similarity.is_near(first, other, strict=False) for other in essences)


def _with_one_answer(notes: list[Note]) -> Iterator[Repeat]:
    """The group, if its answer is too long to recur by chance, or answers just two questions."""
    is_long = _is_long(notes)
    if len({note.key for note in notes}) == 1:
        if is_long:
            yield Repeat("near", notes)
    elif len(notes) == 2 and (is_long or all(is_question(note.term) for note in notes)):
        yield Repeat("answer", notes)


def _is_long(notes: list[Note]) -> bool:
    return all(len(note.entry.body.masked().strip()) > _LONG_ANSWER for note in notes)


def _placing(first: Note, second: Note) -> Basis:
    if first.path == second.path:
        return Basis.ONE_LIST if first.entry.parents == second.entry.parents else Basis.ONE_FILE
    paths = PurePosixPath(first.path), PurePosixPath(second.path)
    # A team keeps its glossaries wherever it likes.
    if paths[0].parent != paths[1].parent and not first.genre == second.genre == "glossary":
        return Basis.TWO_FOLDERS
    is_named = any(topic(path.stem.replace("_", " ")).key in first.keys.names for path in paths)
    return Basis.TWO_PAGES if first.is_page and second.is_page and is_named else Basis.TWO_FILES
