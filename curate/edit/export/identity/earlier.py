"""What an earlier export, which is about to be replaced, tells of its notes."""

import hashlib
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from curate.edit.export.identity.record import Key, Record, content_of, matched
from curate.engine.files.discovery import absolute
from curate.engine.files.signs import is_exported, opening
from curate.model.errors import ReadError
from curate.model.note import Note
from curate.readers.anki import package

MEMBER = "curate.json"

_MADE_UP_GUID = re.compile(rb"(?m)^c[\da-f]{19}(?=\t)")
# A place GUID, digests of the wording and the content, the GUID and the time.
_Row = tuple[str, str, str, str, int]


def embedded(records: Iterable[Record]) -> bytes:
    """What a package holds as `MEMBER`, for when the ledger is lost."""
    return msgspec.json.encode([("", each.wording, each.content, each.guid, each.modified) for each in records])


def records_in(export: Path) -> list[Record]:
    """A record's `heading` is its place GUID, which only exports from before the ledger have."""
    data = opening(str(export))
    if not is_exported(str(export), data):
        return [Record(guid.decode(), heading=guid.decode()) for guid in _MADE_UP_GUID.findall(data)]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, package.opened(data) as connection:
            rows = msgspec.json.decode(archive.read(MEMBER), type=list[_Row])
            notes = {each.guid: each.original for each in package.notes(connection)}
    except (ReadError, *package.DAMAGE):
        return []
    return [
        Record(guid, "", place, wording, content_of(notes[guid].fields, notes[guid].tags or ()), modified)
        for place, wording, _, guid, modified in rows
        if guid in notes
    ]


def recognised(
    notes: Mapping[Key, Note], now: Mapping[Key, Record], earlier: list[Record], roots: Iterable[Path]
) -> dict[Key, Record]:
    """The earlier record of each entry. The config of that time may have stood in any of the `roots`, or nowhere."""
    known = {record.heading for record in earlier}
    options = (_place_guids(notes, root) for root in (*roots, None))
    places = max(options, key=lambda guids: len(known.intersection(guids.values())))
    return matched({key: replace(record, path="", heading=places[key]) for key, record in now.items()}, earlier)


def _place_guids(notes: Mapping[Key, Note], root: Path | None) -> dict[Key, str]:
    """The GUIDs from before the ledger: of the path from the config, or else from the folder above, and the term."""
    paths = {name: absolute(Path(name)) for name in {note.path for note in notes.values()}}
    parts = {name: path.relative_to(root or path.parent.parent).parts for name, path in paths.items()}
    seen, guids = Counter[str](), {}
    for key, note in notes.items():
        place = repr((parts[note.path], note.entry.parents, note.term))
        seen[place] += 1
        guids[key] = "c" + hashlib.sha256(f"{place}{seen[place]}".encode()).hexdigest()[:19]
    return guids
