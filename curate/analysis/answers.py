"""Entries whose answers say the same in nearly the same words, whatever their terms."""

from functools import cache

from curate.analysis.index import Index, linked
from curate.model.note import Note
from curate.text import similarity
from curate.text.words import words


def text_of(note: Note) -> list[str]:
    """Link addresses aside, unless they are all that there is."""
    body = note.entry.body
    return similarity.tokens(body.shown()) or similarity.tokens(body.text)


def same_answers(index: Index) -> list[list[Note]]:
    """The groups that hold a reported entry. Of exact copies, only the first takes part."""
    firsts: dict[bytes, Note] = {}
    for note in index.notes:
        if note.keys.bands:
            firsts.setdefault(note.keys.exact, note)
    notes = list(firsts.values())
    bands = similarity.Bands([note.keys.bands for note in notes], [note.keys.signature for note in notes])
    text = cache(lambda at: text_of(notes[at]))
    essence = cache(lambda at: similarity.essence(text(at)))

    @cache
    def is_same(a: int, b: int) -> bool:
        is_near = similarity.is_near(essence(a), essence(b), strict=True)
        return is_near and not _are_siblings(notes[a], notes[b], text(a) == text(b))

    found = linked(
        (at for at, note in enumerate(notes) if note.path in index.reported),
        lambda at: (other for other in bands.candidates(at) if is_same(min(at, other), max(at, other))),
    )
    return [[notes[at] for at in group] for group in found]


def in_question(index: Index) -> set[int]:
    """The ids of the entries that a reported finding may rest on. Comparing the others would be wasted."""
    reported = (note for note in index.notes if note.path in index.reported)
    return {*map(id, reported), *(id(note) for group in index.derive(same_answers) for note in group)}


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
