"""YAML front matter and Logseq's page properties, and the entry fields that they give."""

import re
from typing import Any

from curate.model.errors import ReadError
from curate.readers.records import entry_fields
from curate.readers.trees import from_yaml, plain

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:[^\n]*\n){0,2000}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTIES = re.compile(r"(?:[a-z][\w.-]*:: [^\n]*(?:\n|\Z))+")
_TEMPLATE = re.compile(r"\{\{|<%|\{%")


def front_matter(text: str) -> tuple[dict[str, Any], int]:
    """The fields, and the offset at which the text after them starts."""
    if properties := _PROPERTIES.match(text):
        pairs = (line.partition("::") for line in properties[0].splitlines())
        return entry_fields({key: value.strip() for key, _, value in pairs}), properties.end()
    match = _FRONT_MATTER.match(text)
    if match is None or not re.match(r"(?:\s*#[^\n]*\n)*\s*(?:[\w\"' -]+:|\Z)", match[1]):
        return {}, 0
    try:
        data = (plain(from_yaml(text, *match.span(1))) or [{}])[0]
    except ReadError as error:
        if _TEMPLATE.search(match[1]):
            return {}, match.end()
        raise ReadError(f"the front matter is {error}", error.line) from error
    return (entry_fields(data), match.end()) if isinstance(data, dict) else ({}, 0)
