"""What an author wrote for their own eyes only, which is never shared."""

from typing import Any

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.passage import Change, Passage, Span
from curate.model.patterns import lazy
from curate.readers.regions import edited, labelled

_MARKS = (("<!--", "-->"), ("%%", "%%"), ("{/*", "*/}"))
# Markdown's unused link, and Org's inline comment.
_IN_PROSE = lazy(r"(?m)^ {0,3}\[(?://|comment)\]: *(?:#|<>).*|@@comment:[^@]*@@")
# Only where the formula goes on in the next line: in `$a % b$` the sign is meant.
_IN_MATHS = lazy(r"(?<=\s)%[^\n]*(?=\n)")
_MAY_HOLD_ONE = lazy(r"%|<!--|\{/\*|\]:|@@")


def comments(passage: Passage) -> list[Span]:
    """The spans of the comments in a labelled passage. One in code is code, and one that is never closed is text."""
    text, found = passage.text, []
    if not _MAY_HOLD_ONE.search(text):
        return []
    for kind, start, end, inner in passage.regions:
        if kind == "markup" and any(text.startswith(a, start) and text.endswith(b, start, end) for a, b in _MARKS):
            found.append(Span(start, end))
        elif kind == "maths":
            found += (Span(*each.span()) for each in _IN_MATHS.finditer(text, *inner))
    return sorted([*found, *(Span(*each.span()) for each in _IN_PROSE.finditer(passage.masked()))])


def without_comments(passage: Passage) -> Passage:
    changes: list[Change] = []
    for start, end in comments(passage):
        # One may lie inside another.
        if not changes or start >= changes[-1][1]:
            changes.append((start, end, ""))
    return edited(passage, changes).stripped() if changes else passage


def text_without_comments(text: str) -> str:
    if not _MAY_HOLD_ONE.search(text):
        return text
    return without_comments(labelled(Passage.of(text, 0, len(text)))).text


def entry_without_comments(entry: Entry) -> Entry:
    return replace(
        entry,
        term=without_comments(entry.term),
        body=without_comments(entry.body),
        parents=tuple(map(text_without_comments, entry.parents)),
        fields=_value_without_comments(entry.fields),
    )


def _value_without_comments(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _value_without_comments(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_value_without_comments, value))
    return text_without_comments(value) if isinstance(value, str) else value
