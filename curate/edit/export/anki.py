"""Anki's text import format, with HTML fields and maths as MathJax."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from curate.edit.export.decks import Decks, without_id
from curate.edit.export.html_field import written
from curate.edit.export.item import FORMULA, Item, as_json, references, tag_name
from curate.edit.export.original import updated
from curate.model.entry import AnkiNote
from curate.model.wording import counted
from curate.readers.anki.sides import sides
from curate.readers.anki.text import DEFAULT_DECK

# Other note types have fields that two columns would overwrite.
_BASIC = ("Basic (and reversed card)", "Basic (type in the answer)")
_BUILT_IN = ("", "Basic", *_BASIC, "Basic (optional reversed card)", "Cloze", "Image Occlusion")
_MADE_UP_GUID = re.compile(r"c[\da-f]{19}")
# Anki drops these from whatever it imports.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_ESCAPED = "#markup:markdown"


class _ExportedRow(NamedTuple):
    """`markup` is the comment that tells our own reader how the fields are written."""

    guid: str
    note: AnkiNote
    markup: str


def render(items: list[Item]) -> str:
    decks, entries = Decks(), [each for each in items if each.shape != "container"]
    rows = [_kept(each, each.anki, decks) if each.anki else _new(each, decks) for each in entries]
    width = max([2, *(len(row.note.fields) for row in rows)])
    columns = ["GUID", "Note type", "Deck", *(f"Field {at + 1}" for at in range(width)), "Tags"]
    lines = ["#separator:tab", "#html:true", "#guid column:1", "#notetype column:2", "#deck column:3"]
    lines += [f"#tags column:{len(columns)}", "#columns:" + "\t".join(columns), markup := _ESCAPED]
    for row in rows:
        if row.markup != markup:
            lines.append(markup := row.markup)
        cells = [row.guid, row.note.notetype, row.note.deck or DEFAULT_DECK, *row.note.fields]
        # Anki leaves the tags alone where a row ends before them.
        if row.note.tags is not None:
            tags = " ".join(row.note.tags)
            # Anki drops the space that keeps them text in a spreadsheet.
            cells += [""] * (width - len(row.note.fields)) + [f" {tags}" if re.match(FORMULA, tags) else tags]
        lines.append("\t".join(_quoted(_CONTROLS.sub("", cell)) for cell in cells))
    return "\n".join(lines) + "\n"


def importable(items: list[Item]) -> list[Item]:
    """The items to write.

    Of notes that share a GUID, one stays if they are alike; otherwise none, as Anki would write one over the other.
    """
    left_out = {each.guid for twins in _twins(items) for each in (twins[1:] if _are_alike(twins) else twins)}
    return [each for each in items if each.guid not in left_out]


def _twins(items: list[Item]) -> list[list[Item]]:
    by_guid = defaultdict(list)
    for each in items:
        if each.anki and "guid" in each.fields:
            by_guid[str(each.fields["guid"])].append(each)
    return [twins for twins in by_guid.values() if len(twins) > 1]


def _are_alike(twins: list[Item]) -> bool:
    return len({(each.front, each.back, each.anki and each.anki.fields) for each in twins}) == 1


def warnings(items: list[Item]) -> Iterator[str]:
    items = [each for each in items if each.shape != "container"]
    for twins in _twins(items):
        if not _are_alike(twins):
            yield f"left out {len(twins)} different notes with one GUID, among them “{twins[0].front[:60]}”"
    if own := sorted({each.anki.notetype for each in items if each.anki} - {*_BUILT_IN}):
        yield f"Anki imports a note only into a collection that has its note type: {', '.join(own)}"
    if any(not (each.anki and each.anki.notetype) for each in items):
        yield (
            "Anki imports these notes only if it has note types named Basic and Cloze; in a profile of another "
            "language, rename yours, or export a deck with --out deck.apkg"
        )
    bare = [each for each in items if not each.anki and not _MADE_UP_GUID.fullmatch(each.guid)]
    if bare:
        yield (
            f"the Anki fields of {counted(len(bare), 'note')} with a GUID are not known, so an import puts plain text "
            "in their place; to keep them, export from the deck itself"
        )


def _kept(item: Item, original: AnkiNote, decks: Decks) -> _ExportedRow:
    note = updated(original, item)
    fields, names, places = note.fields, note.names, note.sides
    if not note.notetype and "guid" not in item.fields:
        # Anki has never seen this note, and the type that it gets starts with the sides.
        order = dict.fromkeys([*sides(original)[:2], *range(len(fields))])
        fields, names = (tuple(each[at] for at in order if at < len(each)) for each in (fields, names))
        places = (0, 1) if places else None
    notetype = note.notetype or ("Cloze" if item.shape == "cloze" else "Basic")
    is_moved = item.parents and "::".join(item.parents) != note.deck
    deck = decks.name(item.parents) if is_moved else without_id(note.deck)
    markup = "#markup:html " + as_json({"names": names} | ({"sides": places} if places else {}))
    return _ExportedRow(item.guid, AnkiNote(fields, names, notetype, deck, note.tags), markup)


def _new(item: Item, decks: Decks) -> _ExportedRow:
    front, notetype = item.front, item.fields.get("notetype")
    if item.shape == "cloze":
        numbers = count(max(map(int, re.findall(r"\{\{c(\d{1,9})", front)), default=0) + 1)
        front, notetype = re.sub(r"\{\{cloze ", lambda _: f"{{{{c{next(numbers)}::", front), "Cloze"
    elif notetype not in _BASIC:
        notetype = "Basic"
    deck = decks.name(item.parents)
    tags = list(map(tag_name, item.fields.get("tags", [])))
    details = {name: value for name, value in item.fields.items() if name != "guid" and (name, value) != ("tags", tags)}
    if item.parents and tuple(deck.split("::")) != item.parents:
        details["parents"] = item.parents
    hidden = f'<span hidden data-entry="{html.escape(as_json(details))}"></span>' if details else ""
    texts = written(front, item.shape == "cloze"), written(item.back, False, item.code) + hidden
    # As a reference, a leading sign is text to a spreadsheet and still the sign to Anki.
    fields = tuple(references(FORMULA, text) for text in texts)
    return _ExportedRow(item.guid, AnkiNote(fields, (), str(notetype), deck, tuple(tags) or None), _ESCAPED)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if re.search(r'["\t\n]|^[# ]', cell) else cell
