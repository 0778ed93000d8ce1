"""Keeps results between runs. Losing the cache costs time, never correctness."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from curate.config import Config

Item = TypeVar("Item")

_SCHEMA = "CREATE TABLE IF NOT EXISTS results (kind TEXT, key TEXT, value BLOB, PRIMARY KEY (kind, key))"


def digest(*parts: bytes) -> str:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=16).hexdigest()


def environment(config: Config) -> bytes:
    """Everything beside a file's own bytes that its analysis depends on."""
    package = Path(__file__).parents[1]
    own = sorted((str(path), path.stat().st_mtime_ns) for path in package.rglob("*") if path.suffix in (".py", ".toml"))
    referenced = [path.read_bytes() if path.is_file() else b"" for path in config.referenced_files()]
    return digest(msgspec.msgpack.encode((own, config.settings)), *referenced).encode()


class Cache:
    """One database for each collection and working folder, as names are relative to the latter.

    A key is a digest of all that its value depends on, so a value is never stale.
    """

    def __init__(self, root: Path, read_only: bool = False) -> None:
        self.read_only = read_only
        self.path = user_cache_path("curate") / f"{digest(bytes(root), bytes(Path.cwd()))}.sqlite"

    def recall(self, kind: str, keys: Iterable[str], shape: type[Item]) -> dict[str, Item]:
        decoder, query = msgspec.msgpack.Decoder(shape), "SELECT key, value FROM results WHERE kind = ? AND key = ?"
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as database:
                rows = (row for key in keys for row in database.execute(query, (kind, key)))
                return {key: decoder.decode(value) for key, value in rows}
        except (sqlite3.Error, ValueError, TypeError):
            return {}

    def remember(self, kind: str, values: Mapping[str, object], keep: Iterable[str] | None = None) -> None:
        """With `keep`, every other value of this kind is dropped."""
        if self.read_only:
            return
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=1)) as database, database:
                database.execute(_SCHEMA)
                stored = {key for (key,) in database.execute("SELECT key FROM results WHERE kind = ?", (kind,))}
                gone = stored.difference(keep) if keep is not None else ()
                database.executemany("DELETE FROM results WHERE kind = ? AND key = ?", ((kind, key) for key in gone))
                rows = ((kind, key, msgspec.msgpack.encode(value)) for key, value in values.items())
                database.executemany("REPLACE INTO results VALUES (?, ?, ?)", rows)
        except (OSError, sqlite3.OperationalError, UnicodeError):
            return
        except sqlite3.DatabaseError:
            self.path.unlink(missing_ok=True)
