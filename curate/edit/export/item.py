"""An entry as every format writes it."""

import json
import re
from typing import Any, NamedTuple

import msgspec

from curate.model.entry import AnkiNote, Entry
from curate.model.passage import Span
from curate.readers.names import LISTS
from curate.readers.records import extra

# What a terminal obeys, and what a reader would take for a space or a line end.
UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\xa0\u2028\u2029\u202a-\u202f\u2066-\u2069\ud800-\udfff]"
# How a cell starts that a spreadsheet would evaluate.
FORMULA = "^[=+@-]"
_RESERVED = ("term", "definition", "markup", "shape", "parents", "cloze")


class Item(NamedTuple):
    """A cloze's `front` is its text as written, and its `back` the extra. `guid` is unique in the export.

    `code` has the blocks of code in the back, of which the text alone may not tell.
    """

    front: str
    back: str
    shape: str
    parents: tuple[str, ...]
    fields: dict[str, Any]
    guid: str
    anki: AnkiNote | None = None
    code: tuple[Span, ...] = ()

    @property
    def details(self) -> dict[str, Any]:
        """The fields, and the original note, without which the text would overwrite it on its way back to Anki."""
        return self.fields | ({"anki": msgspec.to_builtins(self.anki)} if self.anki else {})


def item(entry: Entry, guid: str) -> Item:
    front, back = entry.term.text, entry.body.text
    if entry.kind == "cloze":
        front, back = entry.fields["cloze"], extra(entry)
    fields = {name: value for name, value in entry.fields.items() if name not in _RESERVED}
    # The schema fixes the types of these, whatever the notes held.
    fields |= {name: _items(fields[name], name == "sources") for name in LISTS if name in fields}
    if not isinstance(fields.get("status", ""), str):
        fields["status"] = _items(fields["status"])
    filled = {name: value for name, value in fields.items() if value not in ("", [])}
    start = len(entry.body.text) - len(back.lstrip())
    code = tuple(Span(at - start, end - start) for _, at, end, _ in entry.body.of_kind("block") if at >= start)
    return Item(front.strip(), back.strip(), entry.kind, entry.parents, filled, guid, entry.anki, code)


def _items(value: Any, keeps_records: bool = False) -> list[Any]:
    """A flat list of texts."""
    if isinstance(value, list):
        return [text for each in value for text in _items(each, keeps_records)]
    if value and isinstance(value, dict):
        text = ", ".join(f"{key}: {', '.join(_items(each))}" for key, each in value.items())
        return [value if keeps_records else text]
    return [] if value in ("", None, {}) else [str(value)]


def tag_name(text: str) -> str:
    """The text as one tag, with `_` for each space, which would end it in Anki."""
    return re.sub(rf"{UNSAFE}|\s", "_", text)


def references(pattern: str, text: str) -> str:
    """With each match written as numeric character references."""
    return re.sub(pattern, lambda found: "".join(f"&#{ord(each)};" for each in found[0]), text)


def as_json(value: Any, indent: int | None = None, unsafe: str = UNSAFE) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return re.sub(unsafe, lambda found: f"\\u{ord(found[0]):04x}", text)
