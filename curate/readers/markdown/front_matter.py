"""Front matter in YAML, TOML or JSON, and Logseq's page properties, and the entry fields that they give."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

import rtoml

from curate.model.entry import SyntaxSlip
from curate.model.errors import ReadError
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.names import typed
from curate.readers.source import SourceText
from curate.readers.trees import from_yaml, plain

_FRONT_MATTER = lazy(r"\s*---[ \t]*\n((?:[^\n]*\n){0,2000}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTIES = lazy(r"(?:[a-z][\w.-]*:: [^\n]*(?:\n|\Z))+")
_JSON = lazy(r'\s*(?:;;; *\n)?(\{\s*"(?:[^\n]*\n){0,200}?\}|\{"[^\n]*\}) *(?:\n;;; *)?(?:\n|\Z)')
_TOML = lazy(r"\+\+\+ *\n((?:[^\n]*\n){0,2000}?)\+\+\+ *(?:\n|\Z)")
_TEMPLATE = lazy(r"\{\{|<%|\{%")


class FrontMatter(NamedTuple):
    """`end` is the offset at which the text after it starts."""

    fields: dict[str, Any]
    end: int
    slips: tuple[SyntaxSlip, ...] = ()


def front_matter(source: SourceText) -> FrontMatter:
    text, entry_fields = source.text, source.conventions.names.fields
    if other := (in_json := _JSON.match(text)) or _TOML.match(text):
        with suppress(ValueError, RecursionError):
            # Through JSON, so that a date is text as it is in YAML.
            data = json.loads(other[1] if in_json else json.dumps(rtoml.loads(other[1]), default=str))
            return FrontMatter(entry_fields(data), other.end())
    if properties := _PROPERTIES.match(text):
        pairs = [line.partition("::") for line in properties[0].splitlines()]
        return FrontMatter(entry_fields({key: typed(value.strip()) for key, _, value in pairs}), properties.end())
    match = _FRONT_MATTER.match(text)
    if match is None or not re.match(r"(?:\s*#[^\n]*\n)*\s*(?:[\w\"' -]+:|\{|\Z)", match[1]):
        return FrontMatter({}, 0)
    try:
        data = (plain(from_yaml(text, *match.span(1)), source.conventions.names) or [{}])[0]
    except ReadError as error:
        lines = [Span(*line.span()) for line in re.compile("(?m)^.*$").finditer(text, 0, match.end(1) - 1)]
        line = lines[min(error.line or 1, len(lines)) - 1]
        slip = SyntaxSlip(line, f"the front matter is {error}", "correct it; until then its fields are not read")
        return FrontMatter({}, match.end(), () if _TEMPLATE.search(match[1]) else (slip,))
    return FrontMatter(entry_fields(data), match.end()) if isinstance(data, dict) else FrontMatter({}, 0)
