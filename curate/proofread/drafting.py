"""Asks a model for what the notes lack: an answer for each stub, and one text for each group of duplicates."""

from collections import defaultdict
from collections.abc import Iterator

from curate.analysis.proofreading.pieces import Piece, place_names
from curate.engine.collection import Collection
from curate.engine.policy.gaps import Gap
from curate.model.note import Note
from curate.proofread.request import Request, sealed
from curate.text.terms import topic
from curate.text.words import words

# A reply is longer than its request, and a long one is more often cut short.
_MOST_TASKS, _LONGEST_REQUEST = 25, 20_000
_LONGEST_NEIGHBOUR, _LONGEST_MENTION, _MOST_MENTIONS, _MOST_SEARCHED = 300, 500, 2, 50


def requests(collection: Collection, wanted: list[Gap]) -> list[Request]:
    """Only the chosen files are looked at, as nothing else may be sent."""
    context, found = _Context(collection), []
    tasks: list[tuple[Gap, str]] = []
    for gap in {gap.key: gap for gap in wanted}.values():
        text = "\n".join(context.task(gap))
        if len(tasks) == _MOST_TASKS or (tasks and sum(len(each) for _, each in tasks) + len(text) > _LONGEST_REQUEST):
            found.append(_request(collection, tasks))
            tasks = []
        tasks.append((gap, text))
    return [*found, _request(collection, tasks)] if tasks else found


def _request(collection: Collection, tasks: list[tuple[Gap, str]]) -> Request:
    labelled = {str(number): task for number, task in enumerate(tasks, 1)}
    parts = (f"⟦{label} {'merge' if gap.is_merge else 'answer'}⟧\n{text}" for label, (gap, text) in labelled.items())
    asked = [piece for gap, _ in tasks for note in gap.notes for piece in collection.recall.pieces_of(note)]
    return sealed("drafting", "\n\n".join(parts), asked, {label: gap.key for label, (gap, _) in labelled.items()})


class _Context:
    """The author's own sound entries, which show a style and may hold an answer."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        sound = (note for note in collection.entries if collection.faults.judged(note)[0] not in ("stub", "faulty"))
        self._sound = {
            (note.path, note.number): piece for note in sound for piece in collection.recall.pieces_of(note)[:1]
        }
        self._by_word: dict[str, list[Piece]] = defaultdict(list)
        for piece in self._sound.values():
            for word in set(words(piece.text)):
                self._by_word[word].append(piece)

    def task(self, gap: Gap) -> Iterator[str]:
        first = gap.notes[0]
        yield f"⟦in {' › '.join(place_names(first.path, first.entry.parents))}⟧"
        if first.entry.anki:
            yield r"⟦an Anki card: no Markdown, and maths in \( \)⟧"
        texts = ("\n".join(piece.text for piece in self._collection.recall.pieces_of(note)) for note in gap.notes)
        # An untitled page's pieces have no term.
        yield "\n⟦and⟧\n".join(text or note.term for text, note in zip(texts, gap.notes, strict=True))
        if all(note.is_stub for note in gap.notes) or not gap.is_merge:
            yield from (f"⟦neighbour⟧ {piece.text[:_LONGEST_NEIGHBOUR]}" for piece in self._neighbours(first))
            yield from (f"⟦mention⟧ {text}" for text in self._mentions(first))

    def _neighbours(self, note: Note) -> Iterator[Piece]:
        for way in (-1, 1):
            near = (self._sound.get((note.path, note.number + way * step)) for step in range(1, _MOST_SEARCHED))
            yield from filter(None, [next(filter(None, near), None)])

    def _mentions(self, note: Note) -> list[str]:
        """Those that have the name in their term come first. Each is shown from a little before the name."""
        name = topic(note.subject).name.lower()
        rarest = min((self._by_word.get(word, []) for word in words(name)), key=len, default=[])
        naming = [piece for piece in rarest[:_MOST_SEARCHED] if name in piece.text.lower() and piece.note is not note]
        naming.sort(key=lambda piece: name not in piece.term.text.lower())
        starts = ((piece.text, max(0, piece.text.lower().find(name) - _LONGEST_MENTION // 3)) for piece in naming)
        return [text[start : start + _LONGEST_MENTION] for text, start in starts][:_MOST_MENTIONS]
