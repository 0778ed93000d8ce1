"""Digests of what a result depends on, by which it is looked up."""

import os
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from pathlib import Path

import msgspec

from curate.config import Config
from curate.model import schemas

# The settings that come into play only after each file is analysed.
_LATER = ("select", "ignore", "severity", "overrides", "suppress", "words", "word_lists", "include", "exclude", "deep")


def digest(*parts: bytes) -> str:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=16).hexdigest()


def digest_files(paths: Iterable[Path]) -> bytes:
    return digest(
        *(b"+" + path.read_bytes() if os.access(path, os.R_OK) and path.is_file() else b"" for path in paths)
    ).encode()


@cache
def _code() -> bytes:
    """The installed code, as this process first found it."""
    folders, own = [str(Path(__file__).parents[2]), str(schemas.FOLDER)], []
    for folder in folders:
        for each in os.scandir(folder):
            if each.is_file():
                own.append((each.path, each.stat().st_mtime_ns))
            elif each.is_dir() and each.name != "__pycache__":
                folders.append(each.path)
    # Installing or upgrading a library touches the folder that holds them all.
    return repr((sorted(own), Path(msgspec.__file__).parents[1].stat().st_mtime_ns)).encode()


def environment(config: Config) -> bytes:
    """Everything beside a file's own name and bytes that its analysis depends on."""
    settings = {
        name: getattr(config.settings, name) for name in config.settings.__struct_fields__ if name not in _LATER
    }
    described = repr((settings, os.getcwd())).encode()
    return digest(_code(), described, digest_files(config.referenced_files())).encode()


def mark_of(rule: str, term: str, text: str) -> str:
    """What a finding is known by. It has no path, line or file name, so that it survives moves."""
    return digest(*(" ".join(part.split()).encode(errors="replace") for part in (rule, term, text)))[:16]
