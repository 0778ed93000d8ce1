"""Puts the template, the styles, the scripts and the data into one file."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import jinja2

from curate.engine.result import Result
from curate.engine.scores import percent
from curate.model.wording import counted
from curate.report.history import Snapshot
from curate.report.page.payload import payload

_STYLES = ("base.css", "overview.css", "lists.css", "media.css")
_SCRIPTS = ("dom.js", "address.js", "source.js", "diff.js", "rows.js", "trend.js", "map.js", "explorer.js", "main.js")


def render(result: Result, history: Sequence[Snapshot], folder: Path) -> str:
    """`history` ends with the present state. `folder` is where the page will be, for its links to the notes."""
    style, script = ("\n".join(map(_asset, names)) for names in (_STYLES, _SCRIPTS))
    data = payload(result, history, folder)
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(percent=percent, counted=counted, change=_change, number="{:,}".format)
    return environment.from_string(_asset("page.html.jinja")).render(
        scores=result.scores,
        files=len(result.collection.files),
        unreadable=len(result.collection.unreadable),
        bugs=len(result.collection.bugs),
        history=history,
        counts=Counter(finding.severity for finding in (*result.findings, *result.accepted)),
        accepted=len(result.accepted),
        syllabus=Counter(state for _, state, _ in data["syllabus"]),
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
        f"style-src {_hash(style)}; script-src {_hash(script)}",
        # Without `<`, no note can close the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (files("curate.report.page") / "assets" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _change(now: float, before: float) -> float:
    """In points, between the percentages as they are shown."""
    return round(float(percent(now)[:-1]) - float(percent(before)[:-1]), 1)
