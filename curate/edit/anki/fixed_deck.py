"""The file that takes the changes to a package, which is itself never written."""

import io
import os
import shutil
import zipfile
from contextlib import suppress
from copy import copy
from functools import cached_property
from pathlib import Path

from curate.edit.anki import must_be_importable
from curate.edit.anki.clock import Clock
from curate.edit.anki.notes import updated
from curate.edit.writes import Write, contents
from curate.engine.cache.digests import digest
from curate.engine.collection import Collection
from curate.engine.files.discovery import relative
from curate.model.errors import CurateError
from curate.model.wording import counted
from curate.readers.anki import package


class FixedDeck:
    """`deck` and `out` are named as in findings. If `out` was made from this very deck, its changes are kept."""

    def __init__(self, collection: Collection, out: Path, force: bool) -> None:
        must_be_importable(out)
        self.out = relative(out)
        decks = [path for path in packages(collection) if path != self.out] or packages(collection)
        if len(decks) != 1:
            raise CurateError(f"--out takes the changes to one Anki package, and the paths hold {len(decks) or 'none'}")
        (self.deck,) = decks
        if out.exists() and out.samefile(self.deck):
            raise CurateError(f"{self.deck} is never changed in place; give --out another name")
        self._original = contents(self.deck) or b""
        self._mark = f"curate fixed {digest(self._original)}".encode()
        self._written = contents(self.out)
        self._is_saved = not force and _comment(self._written or b"") == self._mark
        if os.path.lexists(out) and not (self._is_saved or force):
            raise CurateError(f"{self.out} exists, and was not made from this deck; overwrite it with --force")
        self._notes = self._written if self._is_saved and self._written else updated(self._original, ())
        self._clock = Clock(self._original, self._notes)

    @property
    def unsaved(self) -> dict[str, bytes | None]:
        """For `Collection.edited`: the changed notes stand in for the deck's, and are not read twice."""
        return {self.deck: self._notes, self.out: None}

    def save(self, notes: bytes | None = None) -> None:
        """Writes `out`: the deck, with the database of the package `notes` in place of its own."""
        if notes is None and self._is_saved:
            return
        notes, whole = notes or self._notes, io.BytesIO(self._rest)
        with zipfile.ZipFile(io.BytesIO(self._clock.stamped(notes))) as source, zipfile.ZipFile(whole, "a") as target:
            _copy(source, source.getinfo(package.database_name(source)), target)
        write = Write(self.out, self._written, whole.getvalue())
        write.make()
        self._notes, self._written, self._is_saved = notes, write.after, True

    @cached_property
    def _rest(self) -> bytes:
        """The deck without its database."""
        rest = io.BytesIO()
        try:
            with zipfile.ZipFile(io.BytesIO(self._original)) as source, zipfile.ZipFile(rest, "w") as target:
                target.comment, database = self._mark, package.database_name(source)
                for member in (each for each in source.infolist() if each.filename != database):
                    _copy(source, member, target)
        except package.DAMAGE as error:
            raise CurateError(f"{self.deck} is damaged ({str(error).lower()}); export it again") from error
        return rest.getvalue()

    def advice(self) -> list[str]:
        """What to do in Anki."""
        with package.opened(self._original) as before, package.opened(self._notes) as after:
            changed = [new for old, new in zip(package.notes(before), package.notes(after), strict=True) if old != new]
        if not changed:
            return [f"No note in {self.out} differs from {self.deck}, so there is nothing to import."]
        lines = [
            f"Import {self.out} in Anki (File > Import) to update {counted(len(changed), 'note')}. "
            "A note that you have edited there since the export stays as it is."
        ]
        if dropped := sum(each.is_dropped for each in changed):
            lines.append(
                f"An import deletes nothing. To delete the {counted(dropped, 'note')} that you dropped, search for "
                f"tag:{package.DROPPED} in Anki's Browse window, select all, and choose Notes > Delete."
            )
        return lines


def packages(collection: Collection) -> list[str]:
    return [path for path in collection.files if collection.analyses[path].document.format == "anki"]


def _comment(data: bytes) -> bytes:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.comment
    return b""


def _copy(source: zipfile.ZipFile, member: zipfile.ZipInfo, target: zipfile.ZipFile) -> None:
    with source.open(member) as old, target.open(copy(member), "w") as new:
        shutil.copyfileobj(old, new)
