"""Markdown whose front matter says `entries: headings`: each heading is an entry, and nothing else is."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.errors import ReadError
from curate.model.passage import Passage
from curate.model.patterns import lazy
from curate.readers import verbatim
from curate.readers.source import SourceText

FENCED = r"^(?P<fence>`{3,}+|~{3,}+)[^`\n]*\n(?:[^\n]*\n)*?(?P=fence)[`~]* *$"
_HEADING = lazy(
    rf"{FENCED}|^(?P<level>#{{1,6}})(?: |$)(?P<term>[^\n]*)(?:\n\s*^<!-- entry: (?P<details>[^\n]*) --> *$)?", re.M
)


def usual_shape(body: str, has_children: bool) -> str:
    return "container" if has_children and not body else "section"


def read(source: SourceText, start: int, fields: dict[str, Any]) -> Iterator[Entry]:
    text = source.text
    headings = [found for found in _HEADING.finditer(text, start) if found["level"]]
    preamble = Passage.of(text, start, headings[0].start() if headings else len(text))
    if preamble.text.strip():
        name = Passage(source.name, ((0, start),))
        yield replace(verbatim.entry(name, preamble, {"shape": "container"}), is_titled=False)
    above: dict[int, str] = {}
    for heading, following in zip_longest(headings, headings[1:]):
        level = len(heading["level"])
        above = {at: term for at, term in above.items() if at < level}
        term = verbatim.unescaped(Passage.of(text, *heading.span("term")))
        body = verbatim.unescaped(Passage.of(text, heading.end(), following.start() if following else len(text)))
        has_children = following is not None and len(following["level"]) > level
        details = verbatim.details_in(heading["details"] or "{}")
        if details is None:
            raise ReadError("this `entry:` comment is not a JSON object", source.line(heading.start("details")))
        usual = {"shape": usual_shape(body.text.strip(), has_children), "parents": list(above.values())}
        yield replace(
            verbatim.entry(term, body, fields | usual | details, source.conventions.names), has_children=has_children
        )
        above[level] = term.text.strip()
