"""Makes an entry of a note."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from curate.model.entry import AnkiNote, Entry
from curate.model.passage import Passage
from curate.readers import records
from curate.readers.anki.sides import Template, sides
from curate.readers.html import field
from curate.readers.names import USUAL_NAMES, Names


def note(
    values: list[Passage],
    original: AnkiNote,
    data: Mapping[str, Any],
    parents: tuple[str, ...] = (),
    *,
    names: Names = USUAL_NAMES,
    templates: Sequence[Template] = (),
    labels: Collection[int] = (),
    is_html: bool | None = True,
) -> Entry:
    """`values` are the fields of the original, where they stand in the file."""
    front, back, beside = sides(original, names, templates, labels)
    if (front, back) != sides(original)[:2]:
        original = replace(original, sides=(front, back))
    others = {
        name: field(value, is_html).text
        for at, (name, value) in enumerate(zip(original.names, values, strict=False))
        if at not in (front, back) and value.text.strip()
    }
    answer = values[back] if back < len(values) else None
    entry = records.card(values[front], answer, {**others, **data}, parents, is_html, names)
    variant = " ".join(filter(None, [entry.variant, *(original.fields[at] for at in sorted(beside))]))
    return replace(entry, anki=original, variant=variant)


def note_field(raw: str, at: int = 0) -> Passage:
    """A field that did not come through a text file, with its spaces as plain as they would be there."""
    return Passage(raw.replace("\xa0", " ").replace("\r", " "), ((0, at),))
