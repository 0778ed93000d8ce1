"""The GUID of each exported entry, kept in a file that moves with the notes."""

import os
import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from curate.config import folders_above
from curate.edit.export.identity import earlier
from curate.edit.export.identity.record import Record, digest, matched, wording_of
from curate.edit.export.item import UNSAFE
from curate.engine.collection import Collection
from curate.engine.files import git, jsonl, storage
from curate.engine.files.discovery import absolute, relative
from curate.model.note import Note
from curate.model.paths import way

NAME = "curate-anki.jsonl"

# Anki's own GUIDs may start with any sign, but are too short to do harm as a formula.
_UNFIT_GUID = re.compile(rf"{UNSAFE}|[\t\n]|^\s|\s$|^[=+@-].{{10}}")
# A file's name, and the number of a note in it.
NoteKey = tuple[str, int]


class Ledger:
    """Every entry of the collection gets its GUID, so that neither the paths nor an option can change one.

    In memory a record's path is absolute. `replaced` is the file that the export will overwrite.
    """

    def __init__(self, collection: Collection, replaced: Path | None) -> None:
        notes = {(note.path, note.number): note for each in collection.analyses.values() for note in each.notes}
        self._paths = {name: str(absolute(Path(name))) for name in collection.analyses}
        self._roots = [each for each in folders_above([*collection.tops, *map(Path, self._paths)]) if each.is_dir()]
        self._config_root = collection.config.root
        folders = {folder for path in self._paths.values() for folder in Path(path).parents}
        self._files = {each: rows for each in sorted(folders) if (rows := _read(each)) is not None}
        self._records = {record.guid: record for rows in self._files.values() for record in rows}
        self._home, self._salt = cache(self._home_of), cache(_salt_of)

        own = _own_guids(notes)
        self.guids = dict(own)
        # A note from Anki goes back as it came, so there is nothing to remember.
        entries = {key: note for key, note in notes.items() if note.is_entry and not (key in own and note.entry.anki)}
        self._now = dict(self._described(entries))
        exported = earlier.records_in(replaced) if replaced else []
        unknown = {record.guid: record for record in exported if record.guid not in self._records}
        found = self._found({key: record for key, record in self._now.items() if key not in own}, notes, unknown)
        found |= {key: old for key, guid in own.items() if (old := self._records.get(guid) or unknown.get(guid))}
        self.known = {old.guid for old in found.values()}
        taken = {*self._records, *unknown, *own.values()}
        for key, record in self._now.items():
            if old := found.get(key):
                self._records[old.guid] = replace(record, guid=old.guid, content=old.content, modified=old.modified)
            self.guids[key] = own.get(key) or (old.guid if old else self._new_guid(record, taken))

    def _described(self, entries: dict[NoteKey, Note]) -> Iterator[tuple[NoteKey, Record]]:
        seen = Counter[object]()
        for key, note in entries.items():
            seen[place := (note.path, note.entry.parents, note.term)] += 1
            heading = digest(note.entry.parents, note.term, seen[place])
            yield key, Record("", self._paths[note.path], heading, wording_of(note.entry))

    def _found(
        self, now: dict[NoteKey, Record], notes: dict[NoteKey, Note], exported: dict[str, Record]
    ) -> dict[NoteKey, Record]:
        """The record of each entry that was exported before, from the ledger or else from the replaced export."""
        read, own, exists = set(self._paths.values()), set(self.guids.values()), cache(os.path.exists)
        # A file that is still there, but was not read, keeps its notes.
        free = (each for each in self._records.values() if each.path in read or not exists(each.path))
        found = matched(now, (each for each in free if each.guid not in own))
        others = [each for each in exported.values() if each.guid not in own]
        for key, old in earlier.recognised(notes, now, others, self._roots).items() if others else ():
            if key not in found:
                found[key] = old
            elif old.heading:
                # An export from before the ledger has the review history, so it wins.
                del self._records[found[key].guid]
                found[key] = old
        return found

    def _new_guid(self, record: Record, taken: set[str]) -> str:
        home = self._home(record.path)
        guid = "c" + digest(self._salt(home), way(record.path, home), record.heading)
        while guid in taken:
            guid = "c" + digest(guid)
        taken.add(guid)
        return guid

    def _home_of(self, path: str) -> Path:
        """The folder whose ledger has a file's notes: the nearest with a ledger or the config, or else the top."""
        homes = (each for each in Path(path).parents if each in self._files or each == self._config_root)
        return next(homes, self._roots[0])

    def add(self, guids: Iterable[str]) -> None:
        """Remembers the exported notes."""
        new = set(guids) - self._records.keys()
        named = (replace(record, guid=self.guids[key]) for key, record in self._now.items())
        self._records |= {record.guid: record for record in named if record.guid in new}

    def issue(self, guid: str, content: str, now: int) -> Record:
        """Anki updates a note from a package only if its time is later, so that changes just when the content does."""
        old = self._records[guid]
        if old.content != content:
            self._records[guid] = replace(old, content=content, modified=max(now, old.modified + 1))
        return self._records[guid]

    def content(self, guid: str) -> str:
        return self._records[guid].content

    def save(self) -> Iterator[str]:
        """Writes the ledgers that changed, and gives what the user should know."""
        homes = defaultdict[Path, list[Record]](list, {folder: [] for folder in self._files})
        for guid in sorted(self._records):
            homes[self._home(self._records[guid].path)].append(self._records[guid])
        for folder, records in homes.items():
            if records == self._files.get(folder):
                continue
            name = relative(folder / NAME)
            if not os.access(folder, os.W_OK):
                yield f"{name} cannot be written, so moving these notes would make them new notes in Anki"
                continue
            rows = (replace(record, path=way(record.path, folder)) for record in records)
            storage.write(folder / NAME, jsonl.lines(rows, with_version=True))
            if folder not in self._files:
                yield f"{name} now records which note in Anki each entry is; keep it, or commit it, with the notes"
                if not self.known:
                    yield "if Anki has these notes from an export with no such record, export over that file first"


def _read(folder: Path) -> list[Record] | None:
    if not os.access(folder / NAME, os.F_OK):
        return None
    rows = jsonl.read(folder / NAME, Record, "ledger")
    # A merge may have kept two rows of one note, and the later one counts.
    latest = {row.guid: row for row in sorted(rows, key=lambda row: row.modified) if not _UNFIT_GUID.search(row.guid)}
    return [replace(row, path=os.path.normpath(folder / row.path)) for _, row in sorted(latest.items())]


def _own_guids(notes: dict[NoteKey, Note]) -> dict[NoteKey, str]:
    """The GUIDs that the notes give themselves. Of two entries with one GUID, the first keeps it."""
    owners: dict[str, NoteKey] = {}
    for key, note in notes.items():
        guid = note.entry.fields.get("guid")
        if guid and isinstance(guid, str) and not _UNFIT_GUID.search(guid):
            owners.setdefault(guid, key)
    return {key: guid for guid, key in owners.items()}


def _salt_of(folder: Path) -> str:
    """What tells a collection's new GUIDs from another's. Fresh clones agree on it, even with no ledger committed."""
    return git.project_path(folder) or (secrets.token_hex() if os.access(folder, os.W_OK) else str(folder))
