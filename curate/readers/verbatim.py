"""Entries as an export writes them. Their text is final, so no markup is taken off and no term is guessed."""

import html
import json
import re
from collections.abc import Mapping
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from curate.model.entry import AnkiNote, Entry, Kind
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers import records
from curate.readers.names import USUAL_NAMES, Names
from curate.readers.regions import labelled

REFERENCE = lazy(r"&#\d{1,7};")
PICTURE = lazy(r'<img(?: (?:src|alt|title|class|width|height)="[^"<>\x00-\x1f\x7f-\x9f]*")+ ?/?>')
_HTML = lazy(rf"{PICTURE.pattern}|<br>|</?code>|&(?:amp|lt|gt|quot|nbsp);|{REFERENCE.pattern}")
_DETAILS = lazy(r'<span hidden data-entry="([^"]*)"></span>\Z')


def entry(term: Passage, body: Passage, details: Mapping[str, Any], names: Names = USUAL_NAMES) -> Entry:
    """`details` are the fields, and beside them the `shape`, the `parents` and the note in `anki`."""
    original = _original(details.get("anki"))
    beside = ("shape", "parents", "anki") if original else ("shape", "parents")
    fields = names.fields({key: value for key, value in details.items() if key not in beside})
    listed, shape = details.get("parents"), details.get("shape")
    parents = tuple(map(str, listed)) if isinstance(listed, list) else ()
    term, body = labelled(term.stripped()), labelled(body.stripped())
    if shape == "cloze":
        found = records.with_clozes(term, body, fields, parents)
    else:
        found = Entry(term, body, details["shape"] if shape in get_args(Kind) else "card", parents, fields)
    direction = records.direction(fields, original.notetype if original else "")
    return replace(found, variant=records.variant(fields), anki=original, direction=direction)


def _original(written: Any) -> AnkiNote | None:
    """The Anki note that an export stored under the key `anki`. Any other value there is the author's own field."""
    try:
        found = msgspec.convert(written, AnkiNote | None)
    except msgspec.ValidationError:
        return None
    return found if isinstance(found, AnkiNote) and found.fields else None


def anki_note(values: list[Passage], data: Mapping[str, str], deck: tuple[str, ...], names: Names) -> Entry:
    """The entry of an exported row. What Anki has no column for lies hidden at the end of the back."""
    front, back = values[0], values[1] if len(values) > 1 else values[0].cut(0, 0)
    details: dict[str, Any] = {"guid": data.get("guid"), "tags": data.get("tags", "").split(), "parents": list(deck)}
    if data.get("notetype", "").startswith("Cloze"):
        details["shape"] = "cloze"
    if (hidden := _DETAILS.search(back.text)) and (more := details_in(html.unescape(hidden[1]))):
        back, details = back.cut(0, hidden.start()), details | more
    return entry(unescaped(front, _HTML), unescaped(back, _HTML), details, names)


def details_in(text: str) -> dict[str, Any] | None:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def unescaped(passage: Passage, escapes: re.Pattern[str] = REFERENCE) -> Passage:
    return passage.replaced((*found.span(), _character(found[0])) for found in escapes.finditer(passage.text))


def _character(escape: str) -> str:
    if escape.startswith("&#"):
        # `html.unescape` would drop control characters.
        code = int(escape[2:-1])
        return chr(code) if code < 0xD800 or 0xDFFF < code <= 0x10FFFF else "\ufffd"
    if escape.startswith("<"):
        return {"<br>": "\n", "<code>": "", "</code>": ""}.get(escape, escape)
    return html.unescape(escape).replace("\xa0", " ")
