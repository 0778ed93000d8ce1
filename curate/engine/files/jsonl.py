"""The files of rows that a team commits beside its notes. A line may give the format's version instead of a row."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from curate.config import Config, folders_above
from curate.engine.files.discovery import relative
from curate.model.errors import CurateError

Row = TypeVar("Row")

VERSION = 1


def nearest(name: str, paths: list[Path], config: Config) -> Path | None:
    """The file of this name beside the config or, with none, the nearest that exists at or above the paths."""
    if config.root:
        return config.root / name
    return next((folder / name for folder in folders_above(paths) if os.path.isfile(folder / name)), None)


def home(name: str, paths: list[Path], config: Config) -> Path:
    """The nearest file of this name, or where to start one. The working folder serves both `.` and `notes/`."""
    folders = [each for each in folders_above(paths) if each.is_dir()]
    return nearest(name, paths, config) or (Path.cwd() if Path.cwd() in folders else folders[0]) / name


def read(file: Path, shape: type[Row], kind: str, skips_markers: bool = False) -> Iterator[Row]:
    """The rows; none if there is no such file. `kind` names it in errors. The markers are those of a merge."""
    try:
        lines = file.read_text("utf-8-sig").split("\n") if os.path.exists(file) else []
    except (OSError, ValueError) as error:
        raise CurateError(f"{relative(file)}: {error}") from error
    for number, line in enumerate(lines, 1):
        try:
            item = msgspec.json.decode(line) if line.strip() else {"version": VERSION}
            if not isinstance(item, dict) or "version" not in item:
                yield msgspec.convert(item, shape)
            elif msgspec.convert(item["version"], int) > VERSION:
                raise CurateError(f"{relative(file)} was written by a newer curate; upgrade to read it")
        except msgspec.DecodeError as error:
            if skips_markers and line.startswith(("<<<<<<<", "|||||||", "=======", ">>>>>>>")):
                continue
            cause = "an unresolved merge conflict" if line.startswith("<<<<<<<") else f"not a {kind} row: {error}"
            raise CurateError(f"{relative(file)}:{number}: {cause}") from error


def lines(rows: Iterable[object], with_version: bool) -> bytes:
    return msgspec.json.Encoder().encode_lines([*[{"version": VERSION}] * with_version, *rows])
