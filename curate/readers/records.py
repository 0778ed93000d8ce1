"""Makes an entry from named or ordered fields: a table's row, a data file's record, an Anki note."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.readers.markup import field
from curate.readers.regions import labelled
from curate.text import lexicon

_LISTS = ("aliases", "tags", "sources", "see_also")
_CLOZE = re.compile(r"\{\{(?:c\d+(?:,\d+)*::|cloze )")
_BRACE = re.compile(r"[{}]|::")
_LONGEST_CLOZE = 5000


@cache
def _ranks(part: str) -> dict[str, int]:
    return {" ".join(name.split()): rank for rank, name in enumerate(lexicon.table("fields")[part].split(","))}


def _plain(name: str) -> str:
    return " ".join(re.sub(r"[_-]|\(.{0,100}\)", " ", name).lower().split())


@lru_cache(maxsize=256)
def sides(names: tuple[str, ...]) -> tuple[int, int] | None:
    """Which of the names are the term and the definition, if they say so."""
    found = []
    for part in ("term", "definition"):
        ranked = [(_ranks(part)[_plain(name)], at) for at, name in enumerate(names) if _plain(name) in _ranks(part)]
        found += [min(ranked)[1]] if ranked else []
    is_sure = any(_plain(names[at]) not in lexicon.phrases("fields.weak") for at in found)
    return (
        (found[0], found[1])
        if len(found) == 2 and (is_sure or [names[at].lower() for at in found] == ["q", "a"])
        else None
    )


def entry_fields(data: Mapping[str, Any]) -> dict[str, Any]:
    """Under the schema's names, with a lone alias or tag as a list of one."""
    fields: dict[str, Any] = {}
    for key, value in data.items():
        name = next((name for name in (*_LISTS, "status") if _plain(key) in lexicon.phrases(f"fields.{name}")), key)
        if name in _LISTS and isinstance(value, str):
            parts = (
                [value] if name == "sources" else re.split("[,;]" if name != "tags" or "," in value else r"\s", value)
            )
            value = [part.strip().strip("[]#") if name != "sources" else part.strip() for part in parts if part.strip()]
        if value not in ("", None, []):
            fields[name] = [item for item in value if item != ""] if isinstance(value, list) else value
    if str(fields.get("draft")).lower() == "true":
        fields["status"] = "draft"
    return fields


def card(
    front: Passage, back: Passage | None, data: Mapping[str, Any] | None = None, parents: tuple[str, ...] = ()
) -> Entry:
    """From two fields that may hold HTML or clozes."""
    front = field(front)
    back = field(back) if back else front.cut(len(front.text), len(front.text))
    fields = entry_fields(data or {})
    return replace(with_clozes(front, back, fields, parents), variant=variant(fields))


def variant(fields: Mapping[str, Any]) -> str:
    return " ".join(
        str(value)
        for name, value in fields.items()
        if _plain(name) in lexicon.phrases("fields.distinguishing") or "<img" in str(value)
    )


def with_clozes(front: Passage, back: Passage, fields: dict[str, Any], parents: tuple[str, ...] = ()) -> Entry:
    """A cloze's term is its text with blanks, and its answer the whole text. The field `cloze` has it as written."""
    clozes = list(_clozes(front.text))
    if not clozes:
        return Entry(front, back, "card", parents, fields)
    term = front.replaced((*whole, "[...]") for whole, _ in clozes)
    shown = front.replaced(
        change for whole, inner in clozes for change in ((whole.start, inner.start, ""), (inner.end, whole.end, ""))
    )
    body = labelled(Passage.joined([shown, back], "\n\n") if back.text else shown)
    blanks = tuple(front.span(*inner) for whole, inner in clozes if front.text[whole.start + 3].isdigit())
    return Entry(labelled(term), body, "cloze", parents, fields | {"cloze": front.text}, is_titled=False, blanks=blanks)


def _clozes(text: str) -> Iterator[tuple[Span, Span]]:
    """Each cloze and its answer without the hint. Braces are paired as the writer meant them."""
    done = 0
    for opening in _CLOZE.finditer(text) if "{{c" in text else ():
        depth, hint = 0, None
        for mark in (
            _BRACE.finditer(text, opening.end(), opening.end() + _LONGEST_CLOZE) if opening.start() >= done else ()
        ):
            if depth == 0 and text.startswith("}}", mark.start()):
                done = mark.start() + 2
                yield Span(opening.start(), done), Span(opening.end(), hint or mark.start())
                break
            hint = hint or (mark.start() if mark[0] == "::" and depth == 0 else None)
            depth = max(0, depth + {"{": 1, "}": -1}.get(mark[0], 0))


def note(values: list[Passage], names: Iterable[str], data: Mapping[str, Any], parents: tuple[str, ...] = ()) -> Entry:
    """An Anki note. Where the names say nothing, its first two filled fields are its sides."""
    names = tuple(names)[: len(values)]
    filled = [at for at, value in enumerate(values) if value.text.strip()]
    if len(filled) > 2 and re.fullmatch(r"[\d\s]+|[\da-f-]{20,}\S*", values[filled[0]].text):
        del filled[0]
    front, back = sides(names) or (next(iter(filled), 0), None)
    if back is None or back not in filled:
        back = next((at for at in filled if at > front), back)
    others = {name: field(values[at]).text for at, name in enumerate(names) if at not in (front, back) and at in filled}
    return card(values[front], None if back is None else values[back], {**others, **data}, parents)
