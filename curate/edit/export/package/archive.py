"""The package's file: a zip of media and a database in schema 11, which every Anki since 2.1 imports."""

import io
import json
import sqlite3
import time
import zipfile
from contextlib import closing
from itertools import count

from curate.edit.export.identity import earlier
from curate.edit.export.identity.ledger import Ledger
from curate.edit.export.identity.record import Record, content_of
from curate.edit.export.note_types import BASIC, CLOZE
from curate.edit.export.package.notes import Notes, PackedNote
from curate.engine.files.signs import EXPORTED

_TABLES = {
    "col": "crt, mod, scm, ver, dty, usn, ls, conf, models, decks, dconf, tags",
    "notes": "guid, mid, mod, usn, tags, flds, sfld, csum, flags, data",
    "cards": "nid, did, ord, mod, usn, type, queue, due, ivl, factor, reps, lapses, left, odue, odid, flags, data",
    "revlog": "cid, usn, ease, ivl, lastIvl, factor, time, type",
}
_DECK = {"usn": 0, "dyn": 0, "conf": 1, "collapsed": False} | {
    f"{kind}Today": [0, 0] for kind in ("new", "lrn", "rev", "time")
}


def packed(notes: Notes, ledger: Ledger) -> bytes:
    now = int(time.time())
    issued = [ledger.issue(note.guid, content_of(note.fields, note.tags), now) for note in notes.notes]
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = EXPORTED
        archive.writestr("collection.anki2", _database(notes.notes, issued, now))
        archive.writestr(earlier.MEMBER, earlier.embedded(issued))
        archive.writestr("media", json.dumps(dict(enumerate(notes.media))))
        for number, data in enumerate(notes.media.values()):
            archive.writestr(str(number), data, zipfile.ZIP_STORED)
    return stream.getvalue()


def _database(notes: list[PackedNote], issued: list[Record], now: int) -> bytes:
    # Anki reads an id as the millisecond of creation. It works out the sort field and the checksum on import.
    note_ids, card_ids = (count(now * 1000 - sum(len(note.cards) for note in notes)) for _ in range(2))
    names = ["Default", *sorted({note.deck for note in notes})]
    decks = {name: at for at, name in enumerate(dict.fromkeys(names), 1)}
    stored: tuple[object, ...] = (
        {"schedVer": 2},
        {each.id: each.as_stored() for each in (BASIC, CLOZE)},
        {at: {"id": at, "name": name, **_DECK} for name, at in decks.items()},
        {},
        {},
    )
    rows: dict[str, list[tuple[object, ...]]] = {table: [] for table in _TABLES}
    rows["col"].append((1, now, now * 1000, now * 1000, 11, 0, 0, 0, *map(json.dumps, stored)))
    for position, (key, note, record) in enumerate(zip(note_ids, notes, issued, strict=False), 1):
        tags, fields = f" {' '.join(note.tags)} ", "\x1f".join(note.fields)
        rows["notes"].append((key, record.guid, note.type.id, record.modified, 0, tags, fields, "", 0, 0, ""))
        for number in note.cards:
            rows["cards"].append((next(card_ids), key, decks[note.deck], number, now, 0, 0, 0, position, *[0] * 8, ""))
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.execute("CREATE TABLE graves (usn, oid, type)")
        for table, columns in _TABLES.items():
            connection.execute(f"CREATE TABLE {table} (id integer PRIMARY KEY, {columns})")
            connection.executemany(f"INSERT INTO {table} VALUES (?, ?{', ?' * columns.count(',')})", rows[table])
        return connection.serialize()
