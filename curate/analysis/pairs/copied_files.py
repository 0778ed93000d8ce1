"""Files and folders that repeat others. Each is one problem, however many entries it has."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from curate.analysis.pairs.index import groups
from curate.model.note import Note
from curate.text.terms import is_question

_FEWEST, _SHARE = 5, 0.5
# A term that stands in more places than this is a label, and shows no copying.
_MOST_PLACES = 6

Locate = Callable[[Note], str]


class Copy(NamedTuple):
    """A file, or a folder with a slash at its end. Each of its `pairs` is an entry elsewhere and its copy here."""

    place: str
    original: str
    pairs: list[tuple[Note, Note]]


class Copies:
    def __init__(self, notes: list[Note]) -> None:
        # A card is known by its front, and anything else by its text.
        shared = groups(notes, lambda note: note.key if is_known_by_front(note) else "")
        shared += groups(notes, lambda note: note.keys.exact)
        self._shared = [group for group in shared if len(group) <= _MOST_PLACES]
        self._repeats: set[int] = set()
        self._between: set[frozenset[str]] = set()
        # One copied file does not make a copy of the folder that it happens to fill.
        folders = self._copies(notes, _folder, lambda pairs: len({note.path for _, note in pairs}) > 2)
        self.found = folders + self._copies(notes, lambda note: note.path, bool)

    def unexplained(self, notes: list[Note]) -> list[Note]:
        """Without those that are alike only because they stand in a copy of an earlier one's file."""
        return [
            note
            for at, note in enumerate(notes)
            if not any(frozenset((each.path, note.path)) in self._between for each in notes[: min(at, _MOST_PLACES)])
        ]

    def _copies(
        self, notes: list[Note], place: Locate, is_unit: Callable[[list[tuple[Note, Note]]], bool]
    ) -> list[Copy]:
        """The places that are copies.

        The largest is tried first, as it may gather several others; of two alike, the later is the copy.
        """
        sizes, found = Counter(map(place, notes)), []
        partners: dict[str, list[tuple[Note, Note]]] = defaultdict(list)
        for group in self._shared:
            for note in group:
                partners[place(note)] += [(other, note) for other in group if place(other) != place(note)]
        for name in sorted(
            partners, key=lambda name: (len({id(note) for _, note in partners[name]}), name), reverse=True
        ):
            left = [pair for pair in partners[name] if self._repeats.isdisjoint(map(id, pair))]
            pairs = sorted(
                {id(pair[1]): pair for pair in reversed(left)}.values(), key=lambda pair: (pair[1].path, pair[1].number)
            )
            original, count = next(iter(Counter(place(other) for other, _ in pairs).most_common(1)), ("", 0))
            is_most = len(pairs) >= _SHARE * sizes[name] or count >= _SHARE * sizes[original]
            if len(pairs) >= _FEWEST and is_most and is_unit(pairs):
                found.append(Copy(name, original, pairs))
                self._repeats.update(id(note) for _, note in pairs)
                self._between.update(frozenset((other.path, note.path)) for other, note in left)
        return found


def is_known_by_front(note: Note) -> bool:
    """Whether the front alone identifies the card. On a page it must be a question, as a label may recur."""
    return note.entry.kind == "card" and not (note.entry.page and not is_question(note.term))


def _folder(note: Note) -> str:
    return f"{posixpath.dirname(note.path) or '.'}/"
