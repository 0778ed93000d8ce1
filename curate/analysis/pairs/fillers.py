"""A collection's own placeholder: one short text under many unrelated terms."""

from typing import NamedTuple

from curate.analysis.pairs.index import Index, groups
from curate.model.basis import Basis
from curate.model.note import Note
from curate.text import lexicon
from curate.text.terms import is_question, names_it

_FEW_TERMS, _MANY_TERMS = 3, 8
_FEWEST_WORDS = 4


class Filler(NamedTuple):
    notes: list[Note]
    basis: Basis


def fillers(index: Index) -> list[Filler]:
    shared = groups(index.notes, lambda note: note.keys.wording)
    return [Filler(notes, basis) for notes in shared if (basis := _basis(notes, index))]


def _basis(notes: list[Note], index: Index) -> Basis | None:
    said, terms = notes[0].keys.wording.split(), len({note.key for note in notes})
    if terms >= _FEW_TERMS and not lexicon.phrases("stubs.about_writing").isdisjoint(said):
        return Basis.STANDING_REQUEST
    if terms < _MANY_TERMS or len(said) < _FEWEST_WORDS:
        return None
    if (len(said) > _FEWEST_WORDS and _answers_most(notes, index)) or all(
        names_it(note.entry.body.text, note.term) for note in notes
    ):
        return Basis.FILLER
    # Many questions may have one answer, and many pages one `Licence`.
    return None if any(is_question(note.term) or note.is_label for note in notes) else Basis.SHARED_ANSWER


def _answers_most(notes: list[Note], index: Index) -> bool:
    """Whether it answers most of its files. In a deck that sorts terms into classes, other answers recur too."""
    others = [note for path in {note.path for note in notes} for note in index.analyses[path].notes]
    shared = [group for group in groups(others, lambda note: note.keys.wording) if len(group) >= _FEW_TERMS]
    return 2 * len(notes) > len(others) and len(shared) < 2
