"""Org, rewritten in place as Markdown, which keeps every position."""

import re
from collections.abc import Iterator

from curate.model.passage import Change, Passage
from curate.readers.markdown.reader import translated
from curate.readers.source import Reading, Source

_SYNTAX = re.compile(
    r"""
      ^[ \t]*\#\+begin_(?P<block>src|example|export|comment)\b[^\n]*
      (?P<code>(?s:.*?))(?:^[ \t]*\#\+end_(?P=block)[^\n]*|\Z)
    | ^[ \t]*(?:\#\+name:[ ]*(?P<label>[^\n]*)\n[ \t]*)?\#\+begin_definition[ \t]*(?P<defined>[^\n]*)
    | ^(?P<stars>\*+)[ ]+(?:(?-i:TODO|DONE)[ ]+)?(?:\[\#\w\][ ]+)?(?P<heading>[^\n]*?)(?:[ \t]+:[\w@:]+:)?[ ]*$
    | ^\#\+title:[ ]*(?P<title>[^\n]*)
    | (?P<hidden>^[ \t]*:(?:PROPERTIES|LOGBOOK):[ ]*\n(?:[ \t]*[^*\s][^\n]*\n){0,100}?[ \t]*:END:
      | ^[ \t]*(?:\#(?:\+|[ ]|$)|(?:SCHEDULED|DEADLINE|CLOSED):)[^\n]*)
    | ^[ \t]*[-+][ ](?P<term>[^\n]{1,100}?)[ ]::(?=\s)
    | (?P<literal>(?:^[ \t]*:(?:[ ][^\n]*)?\n)+)
    | \[\[(?P<target>[^\[\]\n]{1,2000}+)\](?:\[(?P<text>[^\]]{1,300})\])?\]
    | (?<![^\s(])(?P<quote>[=~])(?P<verbatim>[^\s=~](?:[^\n=~]{0,200}\S)??)(?P=quote)(?![^\s.,;:)!?])
    | ^(?P<margin>[ \t]{4,})(?=[^\s#:+-])
    """,
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_FENCE = "\n~~~~\n"


def read(source: Source) -> Reading:
    has_title = bool(re.search(r"(?im)^#\+title:", source.text))
    changes = (change for found in _SYNTAX.finditer(source.text) for change in _changes(found, has_title))
    return Reading(translated(Passage.of(source.text, 0, len(source.text)).replaced(changes), source))


def _changes(found: re.Match[str], has_title: bool) -> Iterator[Change]:
    def around(group: str, before: str, after: str = "") -> list[Change]:
        return [(found.start(), found.start(group), before), (found.end(group), found.end(), after)]

    if found["block"]:
        yield from around("code", _FENCE, _FENCE)
    elif found["defined"] or found["label"]:
        yield from around("defined" if found["defined"] else "label", "###### ")
    elif found["stars"]:
        yield from around("heading", "#" * min(len(found["stars"]) + has_title, 5) + " ")
    elif found["title"]:
        yield from around("title", "# ")
    elif found["term"]:
        yield from around("term", "- **", "**:")
    elif found["literal"]:
        yield from around("literal", _FENCE, _FENCE)
    elif found["text"]:
        yield from around("text", "[", f"]({found['target'].removeprefix('file:').replace(' ', '%20')})")
    elif found["target"] and re.search(r"(?i)\.(?:png|jpe?g|gif|svg)$", found["target"]):
        yield *found.span(), "![]()"
    elif found["target"]:
        yield from around("target", "") if "://" in found["target"] else ()
    elif found["verbatim"]:
        yield from around("verbatim", "`", "`")
    else:
        yield *found.span(), " " if found["margin"] else ""
