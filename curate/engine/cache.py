"""Keeps results between runs. Losing the cache costs time, never correctness."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from curate.config import Config
from curate.model import schemas

Item = TypeVar("Item")

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS results (kind TEXT, key TEXT, checksum INTEGER, value BLOB, PRIMARY KEY (kind, key))"
)
# The settings that come into play only after each file is analysed.
_LATER = ("select", "ignore", "severity", "overrides", "suppress", "words", "word_lists", "include", "exclude")


def digest(*parts: bytes) -> str:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=16).hexdigest()


def digest_files(paths: Iterable[Path]) -> bytes:
    return digest(
        *(b"+" + path.read_bytes() if os.access(path, os.R_OK) and path.is_file() else b"" for path in paths)
    ).encode()


def _environment(config: Config) -> bytes:
    """Everything beside a file's own bytes that its analysis depends on."""
    folders = [each for top in (Path(__file__).parents[1], schemas.FOLDER) for each, _, _ in os.walk(top)]
    files = (file for folder in folders if not folder.endswith("__pycache__") for file in os.scandir(folder))
    own = sorted((file.path, file.stat().st_mtime_ns) for file in files if file.is_file())
    # Installing or upgrading a library touches the folder that holds them all.
    libraries = Path(msgspec.__file__).parents[1].stat().st_mtime_ns
    settings = {
        name: getattr(config.settings, name) for name in config.settings.__struct_fields__ if name not in _LATER
    }
    return digest(repr((own, libraries, settings)).encode(), digest_files(config.referenced_files())).encode()


class Cache:
    """One database for each collection and working folder, as names are relative to the latter.

    A key is a digest of all that its value depends on, so a value is never stale.
    """

    def __init__(self, root: Path, config: Config, read_only: bool = False) -> None:
        self.stamp, self.read_only = _environment(config), read_only
        self.path = user_cache_path("curate") / f"{digest(bytes(root), bytes(Path.cwd()))}.db"

    def recall(self, kind: str, keys: Iterable[str], shape: type[Item]) -> dict[str, Item]:
        decoder, query = (
            msgspec.msgpack.Decoder(shape),
            "SELECT key, checksum, value FROM results WHERE kind = ? AND key = ?",
        )
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as database:
                rows = (row for key in keys for row in database.execute(query, (kind, key)))
                return {key: decoder.decode(value) for key, checksum, value in rows if checksum == zlib.crc32(value)}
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
                database.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", _rows(kind, values))
        except (OSError, sqlite3.OperationalError):
            return
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self.path.unlink()


def _rows(kind: str, values: Mapping[str, object]) -> Iterator[tuple[str, str, int, bytes]]:
    for key, value in values.items():
        # Half of a surrogate pair, or a vast integer, cannot be stored; that one value is worked out each time.
        with suppress(UnicodeError, OverflowError):
            data = msgspec.msgpack.encode(value)
            yield kind, key, zlib.crc32(data), data
