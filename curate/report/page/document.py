"""Puts the template, the styles, the scripts and the data into one file."""

import base64
import hashlib
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

import jinja2
import msgspec

from curate.engine.policy.scores import percent
from curate.engine.result import Result
from curate.model.finding import Finding
from curate.model.wording import counted
from curate.report.history import CAUSES, Trend
from curate.report.page.payload import Payload

_STYLES = "base overview lists notes media"
_SCRIPTS = "dom address source maths rows formulas trend map explorer main"
_VERDICTS = {"defined": "defined, not checked"}


def render(result: Result, worst: list[Finding], trend: Trend, folder: Path) -> str:
    """The trend ends with the present state. `folder` is where the page will be, for its links to the notes."""
    style = "\n".join(_asset(f"{name}.css") for name in _STYLES.split())
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS.split())
    payload = Payload(result, worst, trend, folder)
    main = payload.main()
    data = {"data": main, "formula-data": payload.formulas(), "text-data": payload.texts()}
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
        collection=result.collection,
        trend=trend,
        before=trend.snapshots[-2] if len(trend.snapshots) > 1 else None,
        causes=CAUSES,
        verdicts=[(status, count, _VERDICTS.get(status, status)) for status, count in result.scores.formulas.items()],
        counts=Counter(finding.severity for finding in result.every_finding),
        accepted=len(result.accepted),
        syllabus=Counter(state for _, state, _ in main["syllabus"]),
        readings=main["readings"],
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
        f"style-src {_hash(style)}; script-src {_hash(script)}",
        data={name: _embedded(each) for name, each in data.items()},
    )


def _embedded(data: object) -> str:
    """The data as JSON for a script element. Only `<script`, `</script` and `<!--` need to be escaped there."""
    text = msgspec.json.encode(data).decode()
    return re.sub(r"(?i)<(?=/?script|!--)", r"\\u003c", text)


def _asset(name: str) -> str:
    return (files("curate.report.page") / "assets" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _change(now: float, before: float) -> float:
    """The change in points, between the percentages as they are shown."""
    return round(float(percent(now)[:-1]) - float(percent(before)[:-1]), 1)
