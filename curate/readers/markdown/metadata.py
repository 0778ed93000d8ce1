"""What stands in an answer and is no part of it: fields, tags, ids and schedules."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.names import LISTS, Names, listed, typed

_METADATA = lazy(
    r"""^[ \t]*+(?:
        (?:[-*+][ ]+)?(?:\*\*|__)?(?P<label>[^\W\d][\w .-]{0,30}?)(?:\*\*|__)?(?P<colons>::?)(?:\*\*|__)?
        (?:[ \t]++(?P<value>[^\n]*+)|$)
      | (?:-[ ]+)?(?P<tags>(?:\#[^\W\d][\w/-]*+[ \t,]*+)++)$
      | (?P<clock>:LOGBOOK:(?:[^\n]*\n){1,200}?[ \t]*:END:[ \t]*)$
      | >[ ]?\[!sr\|card-metadata\][^\n]*\n>[ ]*(?=\x02)
    )
    | (?<!\S)\^(?P<id>[a-z\d][a-zA-Z\d-]{5,})[ \t]*$
    | (?P<comment>\x02++)""",
    re.MULTILINE | re.VERBOSE,
)
# Each piece of metadata holds one of these, which are far quicker to look for.
_SIGN = lazy(r":|#|\^|\x02\x02*|> ?\[!sr")
_PROPERTY = lazy(r"[a-z][\w.-]*")
_COMMENT = lazy(r"<!--\s*(?:SR:(?P<schedule>.*?)|ID: *(?P<id>\d+))\s*-->")
_REACH = 200
_APP_TAG = lazy(r"flashcards?(?:/.*)?|card")


class Datum(NamedTuple):
    """A piece of metadata. With no `name`, it is cut from the answer and gives no field."""

    span: Span
    name: str = ""
    value: str = ""


def find(text: str, masked: str, within: Span, names: Names) -> Iterator[Datum]:
    done = tried = -1
    for sign in _SIGN.finditer(masked, *within):
        at = masked.rfind("\n", max(0, sign.start() - _REACH), sign.start()) + 1 if sign[0] in ":#" else sign.start()
        found = _METADATA.match(masked, at, within.end) if at >= max(done, within.start) and at > tried else None
        tried = max(tried, at)
        if found and (datum := _datum(found, text, names)):
            done = found.end()
            yield datum


def fills(text: str, masked: str, line: Span, names: Names) -> bool:
    found = _METADATA.match(masked, *line)
    return bool(found and _datum(found, text, names))


def _datum(found: re.Match[str], text: str, names: Names) -> Datum | None:
    span = Span(*found.span())
    if label := found["label"]:
        value = text[slice(*found.span("value"))].strip() if found["value"] else ""
        is_property = found["colons"] == "::" and _PROPERTY.fullmatch(label)
        # A label with nothing after it leads into the lines below.
        name = (names.label(label) if value else "") or (label if is_property else "")
        return Datum(span, name, value) if name else None
    if found["tags"]:
        tags = (tag for tag in re.findall(r"#([\w/-]+)", found["tags"]) if not _APP_TAG.fullmatch(tag))
        return Datum(span, "tags", " ".join(tags))
    if found["comment"]:
        kept = _COMMENT.fullmatch(text, *span)
        return Datum(span, kept.lastgroup, kept[kept.lastgroup]) if kept and kept.lastgroup else None
    return Datum(span, "id" if found["id"] else "", found["id"] or "")


def record(fields: dict[str, Any], datum: Datum) -> None:
    """Puts the datum in `fields`. A list that is there already is extended."""
    _, name, value = datum
    if name in LISTS:
        fields |= {name: [*fields.get(name, ()), *listed(name, value)]} if value else {}
    elif value and name != "collapsed":
        fields[name] = value if name in ("id", "guid") else typed(value)
