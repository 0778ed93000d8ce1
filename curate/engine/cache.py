"""Keeps each file's analysis between runs. Losing the cache costs time, never correctness."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from hashlib import blake2b
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

import curate
from curate.config import Config

_SCHEMA = "CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, digest TEXT, analysis BLOB)"


def digest(*parts: bytes) -> str:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=16).hexdigest()


def environment(config: Config) -> bytes:
    """Everything beside a file's own bytes that its analysis depends on."""
    package = Path(curate.__file__).parent
    own = sorted((str(path), path.stat().st_mtime_ns) for path in package.rglob("*") if path.suffix in (".py", ".toml"))
    referenced = [path.read_bytes() if path.is_file() else b"" for path in config.referenced_files()]
    return digest(msgspec.msgpack.encode((curate.__version__, own, config.settings)), *referenced).encode()


class Cache:
    """One database for each collection and working folder, as names are relative to the latter."""

    def __init__(self, root: Path) -> None:
        self.path = user_cache_path("curate") / f"{digest(bytes(root), bytes(Path.cwd()))}.sqlite"

    def load(self) -> dict[str, tuple[str, bytes]]:
        """By file name, its digest and its analysis."""
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as database:
                return {name: (key, data) for name, key, data in database.execute("SELECT * FROM files")}
        except sqlite3.Error:
            return {}

    def store(self, changed: Mapping[str, tuple[str, bytes]], gone: Iterable[str]) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=1)) as database, database:
                database.execute(_SCHEMA)
                database.executemany("DELETE FROM files WHERE name = ?", [(name,) for name in gone])
                database.executemany(
                    "REPLACE INTO files VALUES (?, ?, ?)", [(name, *row) for name, row in changed.items()]
                )
        except (OSError, sqlite3.OperationalError, UnicodeError):
            return
        except sqlite3.DatabaseError:
            self.path.unlink(missing_ok=True)
