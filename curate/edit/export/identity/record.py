"""What is remembered of an exported note, and how an entry is found in it again."""

import hashlib
import json
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from curate.edit.export.note_types import BASIC, CLOZE
from curate.model.entry import Entry

Key = TypeVar("Key")


class Record(Struct, frozen=True, omit_defaults=True):
    """`heading` is a digest of the term and the headings above it, and `wording` one of both sides.

    `content` is a digest of the note as it was last put in a package, and `modified` the time that it got there.
    """

    guid: str
    path: str = ""
    heading: str = ""
    wording: str = ""
    content: str = ""
    modified: int = 0


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:19]


def wording_of(entry: Entry) -> str:
    """A cloze's term is left out, so that other blanks in the same text are the same note."""
    is_cloze = entry.kind == "cloze"
    said = repr((entry.fields.get("guid") or None, "" if is_cloze else entry.term.text, entry.body.text))
    return digest((CLOZE if is_cloze else BASIC).id, said)


def content_of(fields: Sequence[str], tags: Sequence[str]) -> str:
    """The context is left out: an update wipes what the user changed in Anki, and a renamed file is not worth that."""
    return digest([field for name, field in zip(BASIC.fields, fields, strict=False) if name != "Context"], tags)


def matched(now: Mapping[Key, Record], before: Iterable[Record]) -> dict[Key, Record]:
    """The earlier record of each entry that has kept its wording or its place, or whose whole file has moved."""
    found: dict[Key, Record] = {}
    free = {record.guid: record for record in before}
    sizes = Counter(record.path for record in free.values())

    def pair_by(key: Callable[[Record], Hashable]) -> None:
        waiting = defaultdict[Hashable, deque[Record]](deque)
        for record in free.values():
            waiting[key(record)].append(record)
        for at, record in now.items():
            if at not in found and (queue := waiting.get(key(record))):
                found[at] = free.pop(queue.popleft().guid)

    pair_by(lambda each: (each.path, each.heading, each.wording))
    pair_by(lambda each: (each.path, each.wording))
    pair_by(lambda each: each.wording)
    pair_by(lambda each: (each.path, each.heading))
    moves = Counter((old.path, now[at].path) for at, old in found.items())
    renamed = {old: new for (old, new), count in moves.items() if 2 * count > sizes[old]}
    pair_by(lambda each: (renamed.get(each.path, each.path), each.heading))
    return found
