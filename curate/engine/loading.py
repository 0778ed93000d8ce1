"""Reads and analyses each file, or takes its analysis from the cache."""

import os
import stat
from typing import NamedTuple

from curate.engine.analysis import Analysis, analyse
from curate.engine.cache import Cache, digest, environment
from curate.engine.discovery import Source
from curate.model.errors import NotNotes, ReadError
from curate.rules.context import Context

MAX_TEXT = 50_000_000
MAX_PACKAGE = 2_000_000_000


class Unreadable(NamedTuple):
    source: Source
    error: ReadError

    def __str__(self) -> str:
        return f"{self.source.name}{f':{self.error.line}' if self.error.line else ''}: {self.error}"


def load(sources: list[Source], context: Context, cache: Cache | None) -> tuple[list[Analysis], list[Unreadable]]:
    stamp = environment(context.config) if cache else b""
    contents, unreadable = {}, []
    for source in sources:
        try:
            data = _read(source)
            contents[digest(stamp, os.fsencode(source.name), data, (source.format or "").encode())] = source, data
        except ReadError as error:
            unreadable.append(Unreadable(source, error))
    known = cache.recall("file", contents, Analysis) if cache else {}
    fresh = {}
    for key in [key for key in contents if key not in known]:
        source, data = contents[key]
        try:
            fresh[key] = analyse(source.name, data, source.format, context)
        except ReadError as error:
            unreadable.append(Unreadable(source, error))
    if cache and fresh:
        cache.remember("file", fresh, keep=contents)
    known |= fresh
    return [known[key] for key in contents if key in known], unreadable


def _read(source: Source) -> bytes:
    if source.stored is not None:
        return source.stored
    try:
        status, limit = source.path.stat(), MAX_PACKAGE if source.name.lower().endswith("pkg") else MAX_TEXT
        if not stat.S_ISREG(status.st_mode):
            raise ReadError("this is not a regular file")
        if status.st_size > limit:
            # Large data files are common in repositories, and are no notes.
            is_data = source.name.lower().endswith((".json", ".csv", ".tsv")) and not source.named
            raise (NotNotes if is_data else ReadError)(f"it is larger than the limit of {limit // 10**6} MB")
        return source.path.read_bytes()
    except OSError as error:
        raise ReadError(str(error.strerror).lower()) from error
