"""What an author wrote for their own eyes only, which is never shared."""

from typing import Any

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.readers.regions import edited, labelled

_MARKS = (("<!--", "-->"), ("%%", "%%"), ("{/*", "*/}"))


def comments(passage: Passage) -> list[Span]:
    """The spans of the comments in a labelled passage. One in code is code, and one that is never closed is text."""
    spans = (Span(region.start, region.end) for region in passage.of_kind("markup"))
    return [span for span in spans if _is_comment(passage.text[slice(*span)])]


def _is_comment(text: str) -> bool:
    return any(text.startswith(opening) and text.endswith(closing) for opening, closing in _MARKS)


def without_comments(passage: Passage) -> Passage:
    spans = comments(passage)
    return edited(passage, [(*span, "") for span in spans]).stripped() if spans else passage


def text_without_comments(text: str) -> str:
    if not any(opening in text for opening, _ in _MARKS):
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
