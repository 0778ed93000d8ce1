"""Proposes the pairs of entries that may be on one subject, by their embeddings."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from curate.analysis.deep.cards import Answered, CardPair
from curate.analysis.deep.contrasts import are_contrasted
from curate.analysis.pairs.conflicts import conflicts
from curate.analysis.pairs.index import Index
from curate.analysis.pairs.rivals import rivals
from curate.analysis.pairs.same_answers import in_question
from curate.analysis.pairs.subjects import Subject
from curate.model.models import Models
from curate.model.note import Note
from curate.text import lexicon
from curate.text.terms import is_open_question, topic
from curate.text.words import stem

# Cosines. Terms must be close, or fairly close with answers that make up the sum.
_CLOSE_TERMS, _FAIR_TERMS, _SUM = 0.75, 0.5, 1.2
# Below this, two answers under one name are of two senses.
_RELATED_ANSWERS = 0.25
_BLOCK = 512
_GRAMMAR = frozenset("a an the is are when".split())


def candidates(cards: list[Answered], index: Index, models: Models) -> tuple[list[CardPair], list[CardPair]]:
    """The pairs that share a name, and those that may have two names for one subject."""
    space, asked, library = _Space(cards, models), index.derive(in_question), index.context.library
    place = {id(card.note): at for at, card in enumerate(cards)}

    def places(*notes: Note) -> tuple[int, int]:
        first, second = sorted(place.get(id(note), -1) for note in notes)
        return first, second

    def is_apart(first: Note, second: Note) -> bool:
        return first.key == second.key or Subject(first, library).stands_apart(Subject(second, library))

    found = {places(*pair) for pair in index.derive(rivals)}
    found |= {(a, b) for a, b in space.neighbours() if not is_apart(cards[a].note, cards[b].note)}
    found -= {places(each.earlier.note, each.later.note) for each in index.derive(conflicts)}
    named, renamed = list[CardPair](), list[CardPair]()
    for first, second in ((cards[a], cards[b]) for a, b in sorted(found) if a >= 0 and space.are_related(a, b)):
        ours, theirs = first.note, second.note
        if (id(ours) in asked or id(theirs) in asked) and not are_contrasted(ours, theirs):
            (named if _have_one_name(ours, theirs) else renamed).append((first, second))
    return named, renamed


def _have_one_name(first: Note, second: Note) -> bool:
    """Whether the terms are one name, perhaps reworded.

    A shared pack concept does not count, as it also covers questions on its aspects.
    """
    idle = lexicon.phrases("terms.filler") | _GRAMMAR
    ours, theirs = (
        sorted(word for word in topic(note.term).name.lower().replace("-", " ").split() if word not in idle)
        for note in (first, second)
    )
    is_reworded = [*map(stem, ours)] == [*map(stem, theirs)] and sum(
        is_open_question(note.term) for note in (first, second)
    ) < 2
    return is_reworded or any(name[0] != "=" and name in second.keys.names for name in first.keys.names)


class _Space:
    def __init__(self, cards: Sequence[Answered], models: Models) -> None:
        def matrix(texts: list[str]) -> NDArray[np.float32]:
            vectors = models.vectors({text: card.note.path for text, card in zip(texts, cards, strict=True)})
            return np.stack([np.frombuffer(vectors[text], np.float16) for text in texts]).astype(np.float32)

        self._terms = matrix([topic(card.note.term).name for card in cards])
        self._is_open = [is_open_question(card.note.term) for card in cards]
        self._answers = matrix([card.answer for card in cards])

    def are_related(self, first: int, second: int) -> bool:
        return (
            self._is_open[first]
            or self._is_open[second]
            or bool(self._answers[first] @ self._answers[second] > _RELATED_ANSWERS)
        )

    def neighbours(self) -> Iterator[tuple[int, int]]:
        """The entries that are each other's nearest, so that the pairs grow no faster than the entries."""
        nearest: list[int] = []
        for start in range(0, len(self._terms), _BLOCK):
            terms, answers = (each[start : start + _BLOCK] @ each.T for each in (self._terms, self._answers))
            is_close = (terms > _CLOSE_TERMS) | ((terms > _FAIR_TERMS) & (terms + answers > _SUM))
            scores = np.where(is_close, 2 * terms + answers, 0)
            np.fill_diagonal(scores[:, start:], 0)
            nearest += np.where(scores.max(axis=1) > 0, scores.argmax(axis=1), -1).tolist()
        return ((at, other) for at, other in enumerate(nearest) if other > at and nearest[other] == at)
