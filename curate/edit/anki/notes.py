"""A package's notes as one text to edit: all the fields, where the reader has them, and then all the tags."""

import html
import io
import re
import sqlite3
import zipfile
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

import zstandard
from msgspec.structs import replace

from curate.edit.export.html_field import layout
from curate.edit.writes import stale
from curate.model.analysis import Analysis
from curate.model.entry import Entry
from curate.model.passage import Span
from curate.readers.anki import package
from curate.readers.anki.package import DROPPED, StoredNote
from curate.readers.names import Names

# Half of a surrogate pair, which no stored text can hold.
_GAP = "\ud800"
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
# By default an import takes these tags off a note that it updates. With a no-break space after them it does not
# recognise them, and then trims the space.
_PROGRESS = re.compile("(?i)(?<= )(?:marked|leech)(?= )")
# Anki imports a note only if it is newer than its own. One second more beats the exported note, but not an edit that
# was made in Anki since.
_UPDATE = "UPDATE notes SET flds = ?, tags = ?, mod = mod + 1, usn = -1 WHERE id = ?"
# Anki writes the newer of two notes with one GUID over the other. These get one time, and are never changed.
_TWINS = (
    "WITH twins AS (SELECT guid, min(mod) AS mod FROM notes GROUP BY guid HAVING min(mod) < max(mod)) "
    "UPDATE notes SET mod = (SELECT mod FROM twins WHERE guid = notes.guid) WHERE guid IN (SELECT guid FROM twins)"
)
# Moves cards back from filtered decks, of which an import would make empty copies. A card in learning has its due time
# in seconds (queue 1) or in days (queue 3).
_HOME = (
    "UPDATE cards SET did = odid, due = iif(odue, odue, due), odid = 0, odue = 0, "
    "queue = iif(queue < 0, queue, iif(type IN (1, 3), iif(odue > 1e9, 1, 3), type)) WHERE odid"
)


class PackageNotes:
    """Notes are numbered as the entries are. `reviews` has how often each was reviewed."""

    def __init__(self, analysis: Analysis, data: bytes, names: Names) -> None:
        self.data, self._names, self._entries = data, names, [note.entry for note in analysis.notes]
        with package.opened(data) as connection:
            stored = list(package.notes(connection))
            reviews = dict(connection.execute("SELECT nid, total(reps) FROM cards GROUP BY nid"))
        self._notes = [each for each in stored if not each.is_dropped]
        if [each.original.fields for each in self._notes] != [each.anki and each.anki.fields for each in self._entries]:
            raise stale(analysis.document.path)
        self.reviews = [int(reviews.get(each.id, 0)) for each in self._notes]
        self._guids = Counter(each.guid for each in stored)
        parts = [field for each in self._notes for field in each.original.fields]
        parts += [" ".join(each.original.tags or ()) for each in self._notes]
        self.text = _GAP.join(parts)
        self._starts = [0, *accumulate(len(part) + 1 for part in parts)]
        self._firsts = [0, *accumulate(len(each.original.fields) for each in self._notes)]

    def field(self, number: int, place: int) -> Span:
        return self._span(self._firsts[number] + place)

    def after_tags(self, number: int) -> Span:
        end = self._span(self._firsts[-1] + number).end
        return Span(end, end)

    def _span(self, part: int) -> Span:
        return Span(self._starts[part], self._starts[part + 1] - 1)

    def spellings(self, span: Span, text: str | None) -> list[str]:
        part = bisect_right(self._starts, span.start) - 1
        is_tags = part >= self._firsts[-1]
        number = part - self._firsts[-1] if is_tags else bisect_right(self._firsts, part) - 1
        if self._guids[self._notes[number].guid] > 1 or span.end > self._span(part).end:
            return []
        if text is None or is_tags:
            return [f" {DROPPED if text is None else text}"]
        shown = html.escape(_CONTROLS.sub("", text), quote=False).replace("\n", "<br>")
        return [shown + layout(self.text[slice(*span)]), text]

    def entries(self, text: str) -> list[Entry]:
        notes = zip(self._edited(text), self._notes, self._entries, strict=True)
        return [entry if new is old else new.entry(self._names) for new, old, entry in notes if not new.is_dropped]

    def encoded(self, text: str) -> bytes:
        changed = (new for new, old in zip(self._edited(text), self._notes, strict=True) if new is not old)
        return updated(self.data, changed)

    def _edited(self, text: str) -> Iterator[StoredNote]:
        parts = text.split(_GAP)
        for number, old in enumerate(self._notes):
            fields = tuple(parts[self._firsts[number] : self._firsts[number + 1]])
            new = replace(old.original, fields=fields, tags=tuple(parts[self._firsts[-1] + number].split()))
            yield old if new == old.original else old._replace(original=new)


def updated(data: bytes, notes: Iterable[StoredNote]) -> bytes:
    """A package whose import updates just those notes. It may lack the media, which are large and never change."""
    with package.opened(data) as connection:
        connection.execute(_TWINS)
        connection.execute(_HOME)
        for key, _, note, _ in notes:
            tags = _PROGRESS.sub("\\g<0>\xa0", f" {' '.join(note.tags)} ") if note.tags else ""
            connection.execute(_UPDATE, ("\x1f".join(note.fields), tags, key))
        return _repacked(data, connection)


def times_in(data: bytes) -> dict[int, int]:
    """When each note was last changed, by its id."""
    with package.opened(data) as connection:
        return dict(connection.execute("SELECT id, mod FROM notes"))


def with_times(data: bytes, times: Mapping[int, int]) -> bytes:
    with package.opened(data) as connection:
        connection.executemany("UPDATE notes SET mod = ?2 WHERE id = ?1", times.items())
        return _repacked(data, connection)


def _repacked(data: bytes, connection: sqlite3.Connection) -> bytes:
    if not connection.total_changes:
        return data
    connection.commit()
    database = connection.serialize()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(written := io.BytesIO(), "w") as new:
        name = package.database_name(old)
        if name.endswith("b"):
            new.writestr(name, zstandard.compress(database))
        else:
            new.writestr(name, database, zipfile.ZIP_DEFLATED, compresslevel=1)
    return written.getvalue()
