"""JSON: an array of entries, each valid against the entry schema."""

from typing import Any

from curate.edit.export.item import Item, as_json


def render(items: list[Item]) -> str:
    return as_json([_record(each) for each in items if each.shape != "container"], indent=2) + "\n"


def _record(item: Item) -> dict[str, Any]:
    # The schema allows no empty text; a space reads back as empty.
    record = {"term": item.front or " ", "definition": item.back or " ", **item.details}
    if item.parents:
        record["parents"] = item.parents
    if item.shape == "cloze":
        record["shape"] = "cloze"
    return record | {"markup": "markdown"}
