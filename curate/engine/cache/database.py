"""The one database of results."""

import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from curate.engine.cache.digests import digest
from curate.engine.files import storage
from curate.model.errors import CurateError
from curate.text import prepared

Item = TypeVar("Item")

_DAY = 86_400
MOST_DAYS = 30
MOST_BYTES = 1_000_000_000
# A file has many values of these kinds, which depend on their own text alone.
_BY_TEXT = GRAMMAR, VECTOR, INFERENCE = "grammar", "vector", "inference"
# The vocabulary of a file, and that of a collection, from which a changed file's is taken away.
WORDS, TOTAL = "words", "total"
FILE = "file"
_WAIT_SECONDS = 1
# The databases that another process held for too long. None is waited for again until it has been written to.
_locked: set[Path] = set()

# What is deleted is overwritten, and the file shrinks. A value that a power cut tears fails its checksum.
_SCHEMA = """
PRAGMA synchronous = OFF;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, version TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS results (
    owner BLOB, kind TEXT, slot TEXT, key TEXT, day INTEGER, checksum INTEGER, value BLOB,
    PRIMARY KEY (owner, kind, slot)
);
CREATE INDEX IF NOT EXISTS keys ON results (key, kind);
"""


class Cache:
    """One database for all of a user's notes, so that any run can remove a deleted note's text.

    A key is a digest of all that its value depends on, so a value is never stale. Each value has an owner, which is
    the file that it is about or else the collection's root, and goes when the owner changes. An owner has one value of
    a kind for each working folder, as the names in it are relative to that.
    """

    def __init__(self, root: Path, read_only: bool = False) -> None:
        self.read_only, self.root = read_only, root
        self.path = user_cache_path("curate") / "results.db"
        # Values that were deleted with an edited file, and that this run may still reuse.
        self._spare: dict[tuple[str, str], list[tuple[str, int, bytes]]] = {}
        # The version that each edited file had, by its path.
        self.former: dict[bytes, str] = {}

    @property
    def is_locked(self) -> bool:
        return self.path in _locked

    def recall(self, kind: str, keys: Iterable[str], shape: type[Item]) -> dict[str, Item]:
        decoder = msgspec.msgpack.Decoder(shape)
        query = "SELECT key, checksum, value FROM results WHERE kind = ? AND key = ? LIMIT 1"
        try:
            with self._opened("ro") as database:
                rows = (
                    row for key in keys for row in self._spare.get((kind, key)) or database.execute(query, (kind, key))
                )
                return {key: decoder.decode(value) for key, checksum, value in rows if checksum == zlib.crc32(value)}
        except (sqlite3.Error, ValueError, TypeError):
            return {}

    def remember(self, kind: str, values: Mapping[str, object], owners: Mapping[str, str] | None = None) -> None:
        """`owners` gives the file that each key is about."""
        self.store((kind, key, value, owners[key] if owners else str(self.root)) for key, value in values.items())

    def store(self, values: Iterable[tuple[str, str, object, str]]) -> None:
        """Stores rows of a kind, a key, the value and its owner."""

        def rows() -> Iterator[tuple[object, ...]]:
            working, today = digest(os.getcwdb()), _today()
            # Half of a surrogate pair, or a vast integer, cannot be stored; that value is worked out each time.
            for kind, key, value, path in values:
                with suppress(UnicodeError, OverflowError):
                    data, owner = msgspec.msgpack.encode(value), os.fsencode(os.path.abspath(path))
                    yield owner, kind, key if kind in _BY_TEXT else working, key, today, zlib.crc32(data), data

        self._change(lambda database: database.executemany("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", rows()))

    def keep_prepared(self) -> None:
        """Saves the word lists and packs that this run had to load the slow way."""
        for file, data in () if self.read_only else prepared.unsaved():
            with suppress(CurateError):
                storage.write(file, data)

    def prune(self, versions: Mapping[str, str], left_out: Iterable[str]) -> None:
        """Forgets the files that have changed or gone, and the files and folders that are now `left_out`.

        `versions` has a digest of each file that was read, by absolute path.
        """
        unwanted = tuple(os.fsencode(os.path.join(os.path.abspath(path), "")) for path in left_out)
        current = {os.fsencode(path): version for path, version in versions.items()}
        folder = os.fsencode(os.path.join(self.root if os.path.isdir(self.root) else self.root.parent, ""))

        def is_left_out(path: bytes) -> bool:
            return path.startswith(folder) and os.path.join(path, b"").startswith(unwanted)

        def forget(database: sqlite3.Connection) -> None:
            # Other collections are looked at only once a day.
            is_due = database.execute("PRAGMA user_version").fetchone() != (_today(),)
            if is_due:
                self._expire(database)
            start = folder if not is_due and all(path.startswith(folder) for path in current) else b""
            query = "SELECT path, version FROM files WHERE path BETWEEN ? AND ?"
            stored = dict(database.execute(query, (start, start + b"\xff" * 4)))
            absent = (path for path in stored if path not in current and (is_due or path.startswith(folder)))
            gone = [path for path in absent if not os.path.exists(path) or is_left_out(path)]
            new = {path: version for path, version in current.items() if stored.get(path) != version}
            self.former = {path: stored[path] for path in new if path in stored}
            self._drop(database, [*gone, *self.former])
            if new:
                database.executemany("REPLACE INTO files VALUES (?, ?)", new.items())

        with suppress(OSError):
            if not self.read_only and self.path.stat().st_size > MOST_BYTES:
                self.path.unlink()
        self._change(forget)

    def _drop(self, database: sqlite3.Connection, paths: list[bytes]) -> None:
        """Deletes the values of the files, and those of the folders above them, which may quote them."""
        above = {bytes(folder) for path in paths for folder in Path(os.fsdecode(path)).parents}
        query = "SELECT key, checksum, value FROM results WHERE owner = ? AND kind = ?"
        for owner in (*paths, *above):
            for kind in (*_BY_TEXT, WORDS, TOTAL, FILE):
                self._spare |= {(kind, row[0]): [row] for row in database.execute(query, (owner, kind))}
            database.execute("DELETE FROM files WHERE path = ?", (owner,))
            database.execute("DELETE FROM results WHERE owner = ?", (owner,))

    def _expire(self, database: sqlite3.Connection) -> None:
        database.execute("DELETE FROM results WHERE day < ?", (_today() - MOST_DAYS,))
        database.execute("DELETE FROM files WHERE path NOT IN (SELECT owner FROM results)")
        database.execute(f"PRAGMA user_version = {_today()}")
        for file in (self.path.parent / prepared.FOLDER).glob("*"):
            if file.stat().st_mtime // _DAY < _today() - MOST_DAYS:
                file.unlink()
        # Version 0.1.0 kept a database for each way of being called.
        for old in self.path.parent.glob("[0-9a-f]" * 32 + ".db"):
            old.unlink(missing_ok=True)

    def _change(self, change: Callable[[sqlite3.Connection], object]) -> None:
        if self.read_only:
            return
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_new = not self.path.exists()
            with self._opened("rwc") as database, database:
                database.executescript("PRAGMA auto_vacuum = FULL;" * is_new + _SCHEMA)
                change(database)
            _locked.discard(self.path)
        except (OSError, sqlite3.OperationalError):
            return
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self.path.unlink()

    @contextmanager
    def _opened(self, mode: str) -> Iterator[sqlite3.Connection]:
        address, wait = f"{self.path.as_uri()}?mode={mode}", 0 if self.is_locked else _WAIT_SECONDS
        try:
            with closing(sqlite3.connect(address, uri=True, timeout=wait)) as database:
                yield database
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                _locked.add(self.path)
            raise


def _today() -> int:
    return int(time.time() // _DAY)
