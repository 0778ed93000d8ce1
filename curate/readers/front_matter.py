"""YAML front matter, and the entry fields that it gives."""

import re
from typing import Any

from curate.model.errors import ReadError

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w\"'#][^\n]*\n(?s:.*?))??)(?<=\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_FIELD_NAMES = {
    "aliases": "aliases",
    "alias": "aliases",
    "tags": "tags",
    "tag": "tags",
    "sources": "sources",
    "source": "sources",
    "see_also": "see_also",
    "see-also": "see_also",
}


def front_matter(text: str) -> tuple[dict[str, Any], int]:
    """The fields, and the offset at which the text after them starts."""
    match = _FRONT_MATTER.match(text)
    if match is None or not re.search(r"(?m)^[\w\"' -]+:", match[1]):
        return {}, match.end() if match and not match[1] else 0
    import yaml

    try:
        # Every value stays text, so that `title: no` and `date: 2024-13-01` mean what they say.
        data = yaml.load(match[1], getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 2 if error.problem_mark else 1
        raise ReadError(f"the front matter is not valid YAML: {error.problem}", line) from error
    return (entry_fields(data), match.end()) if isinstance(data, dict) else ({}, 0)


def entry_fields(data: dict[str, Any]) -> dict[str, Any]:
    """Under the schema's names, with a lone alias or tag as a list of one."""
    fields: dict[str, Any] = {}
    for key, value in data.items():
        name = _FIELD_NAMES.get(str(key).lower())
        if name and isinstance(value, str):
            value = [part.strip() for part in (value.split(",") if name != "sources" else [value]) if part.strip()]
        if value not in ("", None):
            fields[name or str(key)] = value
    if str(fields.get("draft")).lower() == "true":
        fields["status"] = "draft"
    return fields
