"""Data that ships in a slow form, such as a word list or the packs, and is kept in a quick one in the cache folder."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from platformdirs import user_cache_path

Data = TypeVar("Data")

FOLDER = "prepared"
_VERSION = 1
_OFFERED: dict["Prepared[Any]", Callable[[], object]] = {}


class Prepared(Generic[Data]):
    """A file in the cache, valid until one of its `sources` is modified.

    Only a run that may write the cache saves it.
    """

    def __init__(self, name: str, sources: Iterable[Path], shape: type[Data]) -> None:
        stamp = zlib.crc32(ascii([_VERSION, *((str(each), each.stat().st_mtime_ns) for each in sources)]).encode())
        self._name, self._shape = f"{name}-{stamp:08x}", shape

    @property
    def file(self) -> Path:
        return user_cache_path("curate") / FOLDER / self._name

    def read(self) -> Data | None:
        """Nothing if it is missing or damaged."""
        try:
            with self.file.open("rb") as file:
                data = memoryview(mmap(file.fileno(), 0, access=ACCESS_READ))
            return msgspec.msgpack.decode(data[4:], type=self._shape) if _checksum(data[4:]) == data[:4] else None
        except (OSError, ValueError, msgspec.DecodeError):
            return None

    def offer(self, prepare: Callable[[], Data]) -> None:
        _OFFERED[self] = prepare


def unsaved() -> Iterator[tuple[Path, bytes]]:
    """Each file that this run lacked, and what to write there."""
    while _OFFERED:
        prepared, prepare = _OFFERED.popitem()
        data = msgspec.msgpack.encode(prepare())
        yield prepared.file, _checksum(data) + data


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)
