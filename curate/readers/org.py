"""Org, rewritten in place as Markdown, which keeps every position."""

import re
from collections.abc import Iterator

from curate.model.passage import Change, Passage
from curate.model.patterns import lazy
from curate.readers.markdown import cards
from curate.readers.markdown.cards import glossary, org
from curate.readers.markdown.reader import translated
from curate.readers.source import Reading, SourceText

_SYNTAX = lazy(
    r"""
      ^[ \t]*\#\+begin_(?P<block>src|example|export|comment)\b[^\n]*
      (?P<code>(?s:.*?))(?:^[ \t]*\#\+end_(?P=block)[^\n]*|\Z)
    | ^[ \t]*(?:\#\+name:[ ]*(?P<label>[^\n]*)\n[ \t]*)?\#\+begin_definition[ \t]*(?P<defined>[^\n]*)
    | ^(?P<stars>\*+)[ ]+(?:(?-i:(?P<task>TODO|DONE|NEXT|WAITING))[ ]+)?(?:\[\#\w\][ ]+)?
      (?P<heading>[^\n]*?)(?:[ \t]+:(?P<tags>[\w@:]+):)?[ ]*$
      (?:\n[ \t]*(?:SCHEDULED|DEADLINE|CLOSED):[^\n]*)?
      (?P<drawer>\n[ \t]*:PROPERTIES:[ ]*\n(?:[ \t]*[^*\s][^\n]*\n){0,100}?[ \t]*:END:)?
    | ^\#\+title:[ ]*(?P<title>[^\n]*)
    | (?P<hidden>^[ \t]*:(?:PROPERTIES|LOGBOOK|REVIEW_DATA):[ ]*\n(?:[ \t]*[^*\s][^\n]*\n){0,100}?[ \t]*:END:
      | ^[ \t]*(?:\#(?:\+|[ ]|$)|&?%%\(|(?:SCHEDULED|DEADLINE|CLOSED):)[^\n]*
      | ^[ \t]*(?:={2,}|-{2,})[ \t]*$)
    | ^[ \t]*[-+][ ](?P<term>[^\n]{1,100}?)[ ]::(?=\s)
    | (?P<literal>(?:^[ \t]*:(?:[ ][^\n]*)?\n)+)
    | \[\[(?P<target>[^\[\]\n]{1,2000}+)\](?:\[(?P<text>[^\]]{1,300})\])?\]
    | (?<![^\s(])(?P<quote>[=~])(?P<verbatim>[^\s=~](?:[^\n=~]{0,200}\S)??)(?P=quote)(?![^\s.,;:)!?])
    | ^(?P<margin>[ \t]{4,})(?=[^\s#:+-])
    """,
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
_LEFT_OUT = lazy(r"(?m)^(\*+) +(?:COMMENT\b[^\n]*|[^\n]*:noexport:[\w@:]* *$)(?:\n(?!\*+ )[^\n]*|\n\1\*+ [^\n]*)*")
_PROPERTY = lazy(
    r"(?m)^[ \t]*:(ANKI_NOTE_TYPE|ANKI_FIELD_\w+|(?:DRILL_CARD|FC)_TYPE(?=: *(?:\w+sided|double))):[ ]*([^\n]*)"
)
_FENCE = "\n~~~~\n"
_DEEPEST = 30


def read(source: SourceText) -> Reading:
    text = Passage.of(source.text, 0, len(source.text))
    text = text.replaced((*subtree.span(), "") for subtree in _LEFT_OUT.finditer(text.text))
    has_title = bool(re.search(r"(?im)^#\+title:", text.text))
    changes = (change for found in _SYNTAX.finditer(text.text) for change in _changes(found, has_title))
    return translated(text.replaced(changes), source, lambda page: cards.apart(page, [org.find, glossary.tables]))


def _hashes(level: int) -> str:
    """Past the sixth level, a heading ends a list only after a blank line."""
    return "\n" * (level > 6) + "#" * level + " "


def _heading(found: re.Match[str], has_title: bool) -> Iterator[Change]:
    """Its tags, and the properties that make it a card, follow it as lines of `name:: value`."""
    yield found.start(), found.start("heading"), _hashes(min(len(found["stars"]) + has_title, _DEEPEST - 1))
    marks = {"tags": (found["tags"] or "").replace(":", " "), "task": (found["task"] or "").lower()}
    done, lines = found.end("heading"), "".join(f"\n{name}:: {value}" for name, value in marks.items() if value)
    for each in _PROPERTY.finditer(found.string, *found.span("drawer")) if found["drawer"] else ():
        yield done, each.start(2), f"{lines}\n{each[1].lower().replace('_', '-')}:: "
        done, lines = each.end(2), ""
    yield done, found.end(), lines


def _changes(found: re.Match[str], has_title: bool) -> Iterator[Change]:
    def around(group: str, before: str, after: str = "") -> list[Change]:
        return [(found.start(), found.start(group), before), (found.end(group), found.end(), after)]

    if found["block"] and found["block"].lower() == "comment":
        yield *found.span(), ""
    elif found["block"]:
        yield from around("code", _FENCE, _FENCE)
    elif found["defined"] or found["label"]:
        yield from around("defined" if found["defined"] else "label", _hashes(_DEEPEST))
    elif found["stars"]:
        yield from _heading(found, has_title)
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
