"""Reads the files, and analyses those that the cache does not know."""

import os
import stat
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from hashlib import sha256
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from curate.engine.cache.database import FILE, TOTAL, WORDS, Cache
from curate.engine.cache.digests import digest
from curate.engine.files.discovery import Skipped, Source
from curate.model.analysis import Analysis
from curate.model.bugs import Bug
from curate.model.catalogue import Catalogue
from curate.model.errors import NotNotes, ReadError
from curate.model.formats import is_package
from curate.model.vocabulary import Vocabulary

if TYPE_CHECKING:
    from curate.analysis.context import Context

MAX_TEXT = 50_000_000
MAX_PACKAGE = 2_000_000_000
_QUIET_SECONDS = 0.5
_BUG = "curate failed on it"

Progress = Callable[[str], None]


class Outcome(NamedTuple):
    """A `reason` says why the file gave no entries. Only an unreadable file is at fault for that."""

    is_analysed: bool
    reason: str = ""
    is_unreadable: bool = False
    line: int | None = None
    guessed_encoding: str = ""

    @classmethod
    def of(cls, result: Analysis | ReadError | Bug) -> "Outcome":
        if isinstance(result, Bug):
            return cls(False, _BUG, True)
        if isinstance(result, ReadError):
            return cls(False, str(result), not isinstance(result, NotNotes), result.line)
        # A page of headings that are all content has been checked, though nothing in it counts as an entry.
        has_notes = any(note.is_entry or note.entry.is_titled or note.entry.body.text for note in result.notes)
        reason = "" if has_notes else "it has no entries"
        reason = "it is not notes" if result.document.genre == "not-notes" else reason
        return cls(True, reason, guessed_encoding=result.document.guessed_encoding)


class UnreadFile(NamedTuple):
    source: Source
    reason: str
    line: int | None

    @property
    def is_bug(self) -> bool:
        return self.reason == _BUG

    def __str__(self) -> str:
        return f"{self.source.name}{f':{self.line}' if self.line else ''}: {self.reason}"


class Work(NamedTuple):
    """How files are analysed. `stamp` stands for all that an analysis depends on beside its file."""

    context: Callable[[], "Context"]
    cache: Cache | None
    stamp: bytes
    workers: int
    progress: Progress
    record_bug: Callable[[Bug], None]


class _Content(NamedTuple):
    """`version` is a digest of the data, and `key` of all that its analysis depends on."""

    source: Source
    data: bytes
    version: str
    key: str

    @classmethod
    def of(cls, source: Source, stamp: bytes) -> "_Content":
        data = _read(source)
        version = sha256(data).hexdigest()[:32]
        return cls(source, data, version, _key(source, version, stamp))


def _key(source: Source, version: str, stamp: bytes) -> str:
    return digest(stamp, os.fsencode(f"{source.name}\0{source.declared}\0{version}"))


class _Total(NamedTuple):
    """The vocabulary of the files with these cache keys."""

    keys: set[str] = set()
    vocabulary: Vocabulary = Vocabulary()


_SHAPES: dict[str, type] = {"outcome": Outcome, FILE: Analysis, "catalogue": Catalogue, WORDS: Vocabulary}


class Files(Mapping[str, Analysis]):
    """The analysis of each file that has one. What became of each is known at once; the rest is fetched when needed.

    What an `earlier` reading holds is taken over, and so are its contents of the files that are `unchanged`. What is
    `skipped`, or can no longer be read, leaves the cache.
    """

    _total: "_Total | None"
    cache_keys: dict[str, str]

    def __init__(
        self,
        sources: list[Source],
        work: Work,
        earlier: "Files | None" = None,
        unchanged: Container[str] = (),
        skipped: Iterable[Skipped] = (),
    ) -> None:
        self.work, cache = work, work.cache
        self._contents: dict[str, _Content] = {}
        self.outcomes: dict[str, Outcome] = {}
        for source in sources:
            try:
                is_known = earlier and source.name in unchanged and source.name in earlier._contents
                content = earlier._contents[source.name] if earlier and is_known else _Content.of(source, work.stamp)
                self._contents[source.name] = content
            except ReadError as error:
                self.outcomes[source.name] = Outcome.of(error)
        if cache and not cache.read_only:
            saved = (each for each in self._contents.values() if each.source.stored is None)
            left_out = [*self.outcomes, *(each.name for each in skipped)]
            cache.prune({str(each.source.path): each.version for each in saved}, left_out)
            if cache.is_locked:
                work.progress(f"Another process has locked the cache, {cache.path}, so this run may be slower.\n")
        keys = {content.key for content in self._contents.values()}
        self._held: dict[str, dict[str, Any]] = {
            kind: {key: value for key, value in earlier._held[kind].items() if key in keys} if earlier else {}
            for kind in _SHAPES
        }
        before = earlier.cache_keys.items() if earlier and earlier.work.stamp == work.stamp else ()
        old = earlier._held[FILE] if earlier else {}
        self._replaced: dict[str, Analysis] = {name: old[key] for name, key in before if key not in keys and key in old}
        # The keys of the files on which curate met a bug. These are never kept, so each reading reports the bug.
        self._holed: set[str] = set()
        for key in earlier._holed if earlier else ():
            for held in self._held.values():
                held.pop(key, None)
        self._total = earlier._total if earlier and not earlier._holed else None
        # The vocabularies of the files that have changed or gone, which must be subtracted from the total.
        self._former: dict[str, Vocabulary] = earlier._words(self._total.keys - keys) if earlier and self._total else {}
        self.outcomes |= zip(self._contents, self._fetch("outcome", self._contents), strict=True)
        self.cache_keys = {name: each.key for name, each in self._contents.items() if self.outcomes[name].is_analysed}

    def __getitem__(self, name: str) -> Analysis:
        return self._held[FILE].get(self.cache_keys[name]) or self.read([name])[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self.cache_keys)

    def __len__(self) -> int:
        return len(self.cache_keys)

    def __contains__(self, name: object) -> bool:
        return name in self.cache_keys

    def values(self) -> ValuesView[Analysis]:
        self.read(self)
        return super().values()

    def read(self, names: Iterable[str]) -> list[Analysis]:
        """The analyses of these files, fetched together, which is quicker than one at a time."""
        return self._fetch(FILE, names)

    @property
    def versions(self) -> list[str]:
        return [content.version for content in self._contents.values()]

    @cached_property
    def catalogues(self) -> dict[str, Catalogue]:
        return dict(zip(self, self._fetch("catalogue", self), strict=True))

    def files_with(self, name: str) -> int:
        return self._names[name]

    @cached_property
    def _names(self) -> Counter[str]:
        return Counter(chain.from_iterable(each.names for each in self.catalogues.values()))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The vocabulary of all files. An edit changes little, so it is worked out from the last total if known."""
        cache, keys = self.work.cache, set(self.cache_keys.values())
        slot = digest(self.work.stamp, bytes(cache.root)) if cache else ""
        total = self._total or (cache.recall(TOTAL, [slot], _Total).get(slot) if cache else None) or _Total()
        gone = total.keys - keys
        former = self._words(gone) if len(gone) <= len(keys) else {}
        if len(former) < len(gone):
            total, gone = _Total(), set()
        added = self._fetch(WORDS, (name for name, key in self.cache_keys.items() if key not in total.keys))
        self._total = _Total(keys, total.vocabulary.changed(added, [former[key] for key in gone]))
        is_saved = all(each.source.stored is None for each in self._contents.values())
        if cache and is_saved and not self._holed and (added or gone):
            cache.remember(TOTAL, {slot: self._total})
        return self._total.vocabulary

    def _words(self, keys: set[str]) -> dict[str, Vocabulary]:
        """The vocabularies of the files with these cache keys, as far as they are still known."""
        analyses, held, cache = self._held[FILE], self._former | self._held[WORDS], self.work.cache
        found = {key: analyses[key].vocabulary if key in analyses else held.get(key) for key in keys}
        lacking = [key for key in keys if found[key] is None]
        found |= cache.recall(WORDS, lacking, Vocabulary) if cache and lacking else {}
        return {key: each for key, each in found.items() if each is not None}

    def _fetch(self, kind: str, names: Iterable[str]) -> list[Any]:
        """One kind of result for each file: from memory, from its analysis, from the cache, or by analysing it."""
        contents, held = [self._contents[name] for name in names], self._held[kind]

        def missing() -> list[_Content]:
            analyses = self._held[FILE]
            lacking = [each for each in contents if each.key not in held]
            held.update({each.key: _part(kind, analyses[each.key]) for each in lacking if each.key in analyses})
            return [each for each in lacking if each.key not in held]

        if (lacking := missing()) and self.work.cache:
            held |= self.work.cache.recall(kind, [each.key for each in lacking], _SHAPES[kind])
        if lacking := missing():
            self._analyse(lacking)
            missing()
        return [held[each.key] for each in contents]

    def _analyse(self, contents: list[_Content]) -> None:
        from curate.engine.run.workers import analysed

        context, cache, _, workers, progress, record_bug = self.work
        jobs = [(source.name, data, source.declared) for source, data, _, _ in contents]
        bugs, started = {}, time.monotonic()
        for done, (at, result) in enumerate(analysed(jobs, context(), workers, self._before_edit), 1):
            key = contents[at].key
            self._held["outcome"][key] = Outcome.of(result)
            if isinstance(result, Analysis):
                self._held[FILE][key] = result
            bugs[key] = result.bugs if isinstance(result, Analysis) else [result] if isinstance(result, Bug) else []
            if time.monotonic() - started > _QUIET_SECONDS and done % (len(jobs) // 200 + 1) == 0:
                progress(f"Reading {done:,} of {len(jobs):,} files\r")
        progress("\r")
        for bug in (bug for each in contents for bug in bugs[each.key]):
            record_bug(bug)
        self._holed.update(key for key in bugs if bugs[key])
        if cache and not cache.read_only:
            self._keep([each for each in contents if not bugs[each.key] and each.source.stored is None], cache)

    def _before_edit(self, name: str) -> Analysis | None:
        cache, source = self.work.cache, self._contents[name].source
        if name in self._replaced or not cache or not (version := cache.former.get(os.fsencode(source.path))):
            return self._replaced.pop(name, None)
        key = _key(source, version, self.work.stamp)
        return cache.recall(FILE, [key], Analysis).get(key)

    def _keep(self, contents: list[_Content], cache: Cache) -> None:
        outcomes, analyses = self._held["outcome"], self._held[FILE]

        def values() -> Iterator[tuple[str, str, object, str]]:
            for source, _, _, key in contents:
                yield "outcome", key, outcomes[key], str(source.path)
                for kind in (FILE, "catalogue", WORDS) if key in analyses else ():
                    yield kind, key, _part(kind, analyses[key]), str(source.path)

        cache.store(values())


def _part(kind: str, analysis: Analysis) -> object:
    return {FILE: analysis, "catalogue": analysis.catalogue, WORDS: analysis.vocabulary}.get(kind) or Outcome.of(
        analysis
    )


def _read(source: Source) -> bytes:
    if source.stored is not None:
        return source.stored
    try:
        status, limit = source.path.stat(), MAX_PACKAGE if is_package(source.name) else MAX_TEXT
        if stat.S_ISDIR(status.st_mode):
            # A folder is here only because it could not be listed; this raises the reason.
            os.scandir(source.path).close()
        if not stat.S_ISREG(status.st_mode):
            raise ReadError("this is not a regular file")
        # Large data files are common in repositories, and are no notes.
        is_data = source.name.lower().endswith((".json", ".csv", ".tsv")) and not source.named
        if status.st_size > limit:
            raise (NotNotes if is_data else ReadError)(f"it is larger than the limit of {limit // 10**6} MB")
        data = source.path.read_bytes()
        if data.startswith(b"version https://git-lfs.github.com/spec/"):
            raise (NotNotes if is_data else ReadError)("it is a Git LFS pointer; run 'git lfs pull'")
        return data
    except OSError as error:
        raise ReadError(str(error.strerror).lower()) from error
