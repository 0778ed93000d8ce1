"""Reads and analyses each file, or takes its analysis from the cache."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from curate.engine.analysis import Analysis, analyse
from curate.engine.cache import Cache, digest, environment
from curate.engine.discovery import Source
from curate.model.errors import ReadError
from curate.rules.context import Context


class Unreadable(NamedTuple):
    source: Source
    error: ReadError

    def __str__(self) -> str:
        return f"{self.source.name}{f':{self.error.line}' if self.error.line else ''}: {self.error}"


def load(sources: list[Source], context: Context, cache: Cache | None) -> tuple[list[Analysis], list[Unreadable]]:
    stored, stamp = (cache.load(), environment(context.config)) if cache else ({}, b"")
    analyses, unreadable, changed = [], [], {}
    for source in sources:
        try:
            data = _read(source)
            key = digest(stamp, data, (source.format or "").encode())
            analysis = _recall(stored.pop(source.name, None), key)
            if analysis is None:
                analysis = analyse(source.name, data, source.format, context)
                if cache:
                    changed[source.name] = key, msgspec.msgpack.encode(analysis)
            analyses.append(analysis)
        except ReadError as error:
            unreadable.append(Unreadable(source, error))
    if cache and (changed or stored):
        cache.store(changed, gone=stored)
    return analyses, unreadable


def _read(source: Source) -> bytes:
    try:
        return source.path.read_bytes()
    except OSError as error:
        raise ReadError(str(error.strerror).lower()) from error


def _recall(row: tuple[str, bytes] | None, key: str) -> Analysis | None:
    if row and row[0] == key:
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(row[1], type=Analysis)
    return None
