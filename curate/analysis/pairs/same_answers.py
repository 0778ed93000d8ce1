"""Entries whose answers say the same in nearly the same words, whatever their terms."""

from functools import cache

from curate.analysis.pairs.index import Index, linked
from curate.analysis.pairs.subjects import Subject
from curate.model.note import Note
from curate.text import similarity
from curate.text.terms import qualifier
from curate.text.words import content, words

_LONG = 200


def same_answers(index: Index) -> list[list[Note]]:
    """The groups that hold a reported entry. Of exact copies, only the first takes part."""
    firsts: dict[bytes, Note] = {}
    for note in index.notes:
        if note.keys.bands:
            firsts.setdefault(note.keys.exact, note)
    notes = list(firsts.values())
    bands = similarity.Bands([note.keys.bands for note in notes], [note.keys.signature for note in notes])
    starts = [at for at, note in enumerate(notes) if note.path in index.reported]
    candidates = cache(bands.candidates)
    answers: dict[tuple[int, int], bool] = {}

    def ask(members: list[int]) -> None:
        pairs = sorted({(min(at, other), max(at, other)) for at in members for other in candidates(at)})
        if new := [pair for pair in pairs if pair not in answers]:
            answers.update(zip(new, index.compare(_is_same, [(notes[a], notes[b]) for a, b in new]), strict=True))

    def partners(at: int) -> list[int]:
        ask([at] * (notes[at].path not in index.reported))
        return [other for other in candidates(at) if answers[min(at, other), max(at, other)]]

    # Asked together, the questions are shared out, and found in the cache at one go.
    ask(starts)
    return [[notes[at] for at in group] for group in linked(filter(candidates, starts), partners)]


def _is_same(first: Subject, second: Subject) -> bool:
    is_near = similarity.is_near(first.essence, second.essence, strict=True)
    return is_near and not _are_siblings(first.note, second.note, first.tokens == second.tokens)


def in_question(index: Index) -> set[int]:
    """The ids of the entries that a reported finding may rest on. Comparing the others would be wasted."""
    return {*map(id, index.reported_notes), *(id(note) for group in index.derive(same_answers) for note in group)}


def _are_siblings(first: Note, second: Note, same_text: bool) -> bool:
    """Whether the entries are on different things that rightly have the same answer."""
    if first.entry.variant != second.entry.variant:
        return True
    if first.key == second.key:
        return qualifier(first.term) != qualifier(second.term)
    # Two terms that are worded alike, such as `RAID 5` and `RAID 6`, are meant as a contrast.
    a, b = (set(similarity.tokens(note.subject)) for note in (first, second))
    is_contrast = len(a & b) >= 0.4 * max(len(a), len(b)) and set(content(first.subject)) != set(
        content(second.subject)
    )
    is_long_copy = same_text and len(first.entry.body.text) > _LONG
    is_contrast = (is_contrast and not is_long_copy) or any(note.entry.term.regions for note in (first, second))
    # In a list of names, one more name makes another answer.
    listed = first.entry.body.masked()
    return is_contrast or (not same_text and listed.count(",") >= 0.7 * len(words(listed)))
