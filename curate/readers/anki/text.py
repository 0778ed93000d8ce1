"""Anki's text format: header lines that start with `#`, and then a note in each row."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from curate.model.entry import AnkiNote, Entry
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers import columns, verbatim
from curate.readers.anki.note import note
from curate.readers.html import is_plainly_html
from curate.readers.source import SourceText
from curate.text import lexicon

_SURE_KEYS = "separator|html|(?:notetype|deck|tags|guid) column"
_KEYS = f"{_SURE_KEYS}|markup|tags|columns|notetype|deck|match scope|if matches"
# The first line may give tags with no `#`, as in old versions of Anki. Text pasted from a chat starts with a fence.
# The id of Anki's default deck, whatever its language. An empty cell would make a deck named `blank`.
DEFAULT_DECK = "1"

_HEAD = lazy(
    r"(?:```[^\n]*\n)?(?:tags:(?P<tags>[^\n\t,;|]*)[\t,;| ]*\n)?(?P<comments>(?:\s*^#[^\n]*\n?)*+)", re.MULTILINE
)
_SETTING = lazy(rf"^# *({_KEYS}) *:([^\n]*)", re.IGNORECASE | re.MULTILINE)
# With a space after the `#`, the other keys may as well be headings.
_DECLARATION = lazy(rf"^#(?:{_KEYS}| *(?:{_SURE_KEYS}) *):", re.IGNORECASE | re.MULTILINE)


class Head(NamedTuple):
    """The comments, which hold the settings, lie from `start` to `end`. It `is_sure` if only Anki has such lines."""

    settings: dict[str, str]
    start: int
    end: int
    is_sure: bool


class _Layout(msgspec.Struct, frozen=True):
    """What a comment in an export of ours says of the rows below it. With no `names`, they are escaped Markdown."""

    names: tuple[str, ...] | None = None
    sides: tuple[int, int] | None = None
    is_ours: bool = False


class _NoteRow(NamedTuple):
    values: list[Passage]
    data: dict[str, str]
    layout: _Layout


def head(text: str) -> Head:
    """As in Anki, other comments and unknown keys may stand among the settings."""
    found = _HEAD.match(text)
    assert found
    settings = {} if found["tags"] is None else {"tags": found["tags"]}
    is_sure = bool(_DECLARATION.search(found["comments"]))
    if is_sure:
        settings |= {key.lower(): value.rstrip(" ") or value[:1] for key, value in _SETTING.findall(found["comments"])}
    return Head(settings, found.start("comments"), found.end() if settings else 0, is_sure)


def is_comment(row: list[Passage], source: SourceText) -> bool:
    start = row[0].offset(0)
    return row[0].text.startswith("#") and source.text[start - 1 : start] != '"'


def notes(rows: list[list[Passage]], settings: dict[str, str], separator: str, source: SourceText) -> Iterator[Entry]:
    names = source.conventions.names
    # A spreadsheet pads each line to the width of the table.
    settings = {key: value.rstrip(f"{separator} ").lstrip(" ") for key, value in settings.items()}
    is_html = {"true": True, "false": False}.get(settings.get("html", "").strip("\t,; ").lower())
    parted = list(_parted(rows, settings, separator, source))
    labels = _labels(parted)
    for values, data, layout in parted:
        if layout.is_ours and data.get("deck") == DEFAULT_DECK:
            del data["deck"]
        deck = tuple(filter(None, data.get("deck", "").split("::")))
        if layout.names is None:
            yield verbatim.anki_note(values, data, deck, names)
            continue
        tags = f"{data.get('tags', '')} {settings.get('tags', '')}".split()
        notetype = data.get("notetype") or settings.get("notetype", "")
        original = AnkiNote(
            tuple(_as_html(source.as_saved(cell), is_html) for cell in values),
            layout.names or tuple(lexicon.table("fields")["stock"].get(notetype, ())),
            notetype,
            data.get("deck") or settings.get("deck", ""),
            tuple(tags) if "tags" in data or "guid" not in data else None,
            layout.sides,
        )
        own = () if original.names else labels[data.get("notetype", "")]
        yield note(values, original, data | {"tags": " ".join(tags)}, deck, names=names, labels=own, is_html=is_html)


def _parted(
    rows: list[list[Passage]], settings: dict[str, str], separator: str, source: SourceText
) -> Iterator[_NoteRow]:
    """Each note's fields, apart from the columns that hold its GUID, note type, deck and tags."""
    special = {
        int(at) - 1: key.split()[0] for key, at in settings.items() if key.endswith(" column") and at.isdecimal()
    }
    named = [name.strip(' "') for name in settings["columns"].split(separator)] if "columns" in settings else []
    layout = _Layout(tuple(name for at, name in enumerate(named) if at not in special))
    is_first = True
    for row in rows:
        if is_comment(row, source):
            layout = _layout(row[0].text) if row[0].text.startswith("#markup:") else layout
            continue
        values = [cell for at, cell in enumerate(row) if at not in special]
        texts = tuple(cell.text.strip() for cell in values)
        if is_first and "guid" not in special.values() and source.conventions.names.sides(texts):
            layout = _Layout(texts)
        elif values:
            yield _NoteRow(
                values, {name: row[at].text.strip() for at, name in special.items() if at < len(row)}, layout
            )
        is_first = False


def _layout(comment: str) -> _Layout:
    try:
        return msgspec.convert((verbatim.details_in(comment.partition(" ")[2]) or {}) | {"is_ours": True}, _Layout)
    except msgspec.ValidationError:
        return _Layout(())


def _labels(rows: list[_NoteRow]) -> dict[str, set[int]]:
    """For each note type, the fields that are neither of its sides, and hold only tags and the like."""
    by_type = defaultdict(list)
    for row in rows:
        by_type[row.data.get("notetype", "")].append([cell.text for cell in row.values])
    return {notetype: columns.labels(cells) for notetype, cells in by_type.items()}


def _as_html(cell: str, is_html: bool | None) -> str:
    """What Anki makes of a cell that it imports."""
    if is_html or (is_html is None and is_plainly_html(cell)):
        return cell
    return html.escape(cell, quote=is_html is False).replace("\n", "<br>")
