"""Answers questions about pairs of entries: from the cache, or else on several cores when there are enough."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar, get_type_hints

import msgspec

from curate.analysis.context import Context
from curate.analysis.pairs.subjects import Subject
from curate.engine.cache.database import Cache
from curate.engine.run.pool import completed
from curate.model.interruption import interruptible
from curate.model.note import Note

Answer = TypeVar("Answer")
Comparison = Callable[[Subject, Subject], Answer]
NotePair = tuple[Note, Note]
# Within the file of a pair's second entry: the cache key of the first one's file, and the numbers of both.
_Slot = tuple[str, int, int]

# In pairs.
_WORTH_SHARING, _BATCH = 2000, 500
# How many `Subject` objects are kept. Few will do, as the pairs of one entry come together.
_SENSES_AT_HAND = 256


class Comparisons:
    """`keys` are the cache keys of the files, by name."""

    def __init__(self, keys: Mapping[str, str], context: Context, cache: Cache | None, workers: int) -> None:
        self._keys, self._context, self._cache, self._workers = keys, context, cache, workers
        self._answer = _answerer(context)
        self._known: dict[Comparison[Any], dict[str, dict[_Slot, Any]]] = defaultdict(dict)
        self._new: set[tuple[Comparison[Any], str]] = set()

    def __call__(self, question: Comparison[Answer], pairs: Sequence[NotePair]) -> list[Answer]:
        known = self._recall(question, {second.path for _, second in pairs})
        slots = [(second.path, (self._keys[first.path], first.number, second.number)) for first, second in pairs]
        unknown = {
            (path, slot): pair for (path, slot), pair in zip(slots, pairs, strict=True) if slot not in known[path]
        }
        for (path, slot), answer in zip(unknown, self._work_out(question, [*unknown.values()]), strict=True):
            known[path][slot] = answer
            self._new.add((question, path))
        return [known[path][slot] for path, slot in slots]

    def keep(self) -> None:
        """Stores the new answers, and with them those old ones whose files have not changed."""
        if self._cache and self._new:
            keys = set(self._keys.values())

            def current(question: Comparison[Any], path: str) -> dict[_Slot, object]:
                return {slot: answer for slot, answer in self._known[question][path].items() if slot[0] in keys}

            self._cache.store((_kind(each), self._keys[path], current(each, path), path) for each, path in self._new)

    def _recall(self, question: Comparison[Answer], paths: set[str]) -> dict[str, dict[_Slot, Answer]]:
        known = self._known[question]
        if lacking := {self._keys[path]: path for path in paths if path not in known}:
            shape: Any = dict.__class_getitem__((_Slot, get_type_hints(question)["return"]))
            stored = self._cache.recall(_kind(question), lacking, shape) if self._cache else {}
            known |= {path: stored.get(key, {}) for key, path in lacking.items()}
        return known

    def _work_out(self, question: Comparison[Answer], pairs: list[NotePair]) -> list[Answer]:
        if self._workers > 1 and len(pairs) >= _WORTH_SHARING:
            # If a worker fails, the work is done again in this process, where the error can be traced to its note.
            with suppress(Exception):
                batches = [msgspec.msgpack.encode(pairs[at : at + _BATCH]) for at in range(0, len(pairs), _BATCH)]
                done = dict(completed(partial(_work, question), batches, self._context, self._workers))
                return [answer for at in sorted(done) for answer in done[at]]
        return [self._answer(question, pair) for pair in interruptible(pairs)]


def _kind(question: Comparison[Any]) -> str:
    return f"{question.__module__}.{question.__qualname__}"


def _answerer(context: Context) -> Callable[[Comparison[Any], NotePair], Any]:
    notes: dict[tuple[str, int], Note] = {}
    sense = lru_cache(_SENSES_AT_HAND)(lambda path, number: Subject(notes[path, number], context.library))

    def answer(question: Comparison[Answer], pair: NotePair) -> Answer:
        notes.update({(note.path, note.number): note for note in pair})
        return question(*(sense(note.path, note.number) for note in pair))

    return answer


def _work(question: Comparison[Answer], batch: bytes, context: Context) -> list[Answer]:
    answer = _answerer(context)
    return [answer(question, pair) for pair in msgspec.msgpack.decode(batch, type=list[NotePair])]
