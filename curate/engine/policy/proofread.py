"""The file in which a collection keeps what models have said of it."""

import os
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path

from msgspec.structs import replace

from curate.config import Config
from curate.engine.files import jsonl, storage
from curate.engine.files.discovery import relative
from curate.model.paths import way
from curate.model.proofreading import RecordRow

NAME = "curate-proofread.jsonl"


class ProofreadRecord:
    """It is written to `file`. Any in the folders of the `notes` count too, as a folder may have been proofread alone.

    In memory, a row names its file as findings do.
    """

    def __init__(self, tops: list[Path], config: Config, notes: Iterable[str]) -> None:
        self.file = jsonl.home(NAME, tops, config)
        folders = {Path(os.path.abspath(folder), NAME) for folder in set(map(os.path.dirname, notes))}  # noqa: PTH100
        around = {above / NAME for file in folders for above in file.parents} - {self.file}
        inside = (file for file in around if not config.root or file.is_relative_to(config.root))
        self.files = [*sorted(file for file in inside if os.access(file, os.F_OK)), self.file]

    @cached_property
    def rows(self) -> list[RecordRow]:
        return _distinct(row for file in self.files for row in _read(file))

    def has_passed(self, model: str) -> bool:
        return RecordRow(model=model) in self.rows

    def update(self, new: Iterable[RecordRow], keep: Callable[[RecordRow], bool] = lambda _: True) -> None:
        """Reads the file again first, as another run may have added to it. A new row replaces that of its piece."""
        new = list(new)
        replaced = {row.piece for row in new if row.piece}
        old = [row for row in _read(self.file) if row.piece not in replaced and keep(row)]
        stored = _renamed(_distinct([*old, *new]), cache(lambda name: way(name, self.file.parent)))
        data = jsonl.lines(
            sorted(stored, key=lambda row: (row.file, row.term, row.piece, row.model)), with_version=True
        )
        if not (self.file.exists() and self.file.read_bytes() == data):
            storage.write(self.file, data)


def _read(file: Path) -> list[RecordRow]:
    # Both sides of a merge are true, so its markers are passed over.
    rows = jsonl.read(file, RecordRow, "proofreading", skips_markers=True)
    return _renamed(rows, cache(lambda name: relative(file.parent / name)))


def _renamed(rows: Iterable[RecordRow], rename: Callable[[str], str]) -> list[RecordRow]:
    def moved(row: RecordRow) -> RecordRow:
        claims = tuple(
            replace(each, witness=replace(each.witness, file=rename(each.witness.file))) if each.witness else each
            for each in row.claims
        )
        return replace(row, file=rename(row.file), claims=claims)

    return [moved(row) if row.claims or (row.file and rename(row.file) != row.file) else row for row in rows]


def _distinct(rows: Iterable[RecordRow]) -> list[RecordRow]:
    """One row for each piece, each draft and each exam. Of two, the fuller reading counts."""
    found: dict[str, RecordRow] = {}
    for row in rows:
        key = f"draft for {row.draft.key}" if row.draft else row.piece or f"exam of {row.model}"
        if key not in found or _worth(row) >= _worth(found[key]):
            found[key] = row
    return list(found.values())


def _worth(row: RecordRow) -> tuple[bool, bool, int]:
    return not row.forced, not row.partial, len(row.claims)
