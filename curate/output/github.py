"""Findings as GitHub Actions annotations, one workflow command a line."""

from collections import Counter
from collections.abc import Iterable

from curate.engine.result import Result
from curate.model.wording import counted
from curate.output import review

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_MOST_SHOWN = 10
_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(result: Result, show_info: bool) -> Iterable[str]:
    paths, findings = review.repository_paths(), review.worst_first(result, show_info)
    levels = Counter(_COMMANDS[finding.severity] for finding in findings)
    # First, so that it is among the notices that are shown.
    if max(levels.values(), default=0) > _MOST_SHOWN:
        totals = ", ".join(counted(count, level) for level, count in levels.items())
        limit = f"GitHub shows only {_MOST_SHOWN} annotations of each level"
        yield f"::notice title=curate::Found {totals}. {limit}; run `curate check` to see them all."
    for finding in findings:
        place = finding.location
        properties: dict[str, object] = {"file": paths(place.path), "line": place.line, "endLine": place.end_line}
        # GitHub takes columns only within one line.
        if place.line == place.end_line:
            properties |= {"col": place.column, "endColumn": place.end_column}
        properties["title"] = finding.rule
        listed = ",".join(f"{name}={str(value).translate(_PROPERTY)}" for name, value in properties.items())
        message = "\n".join(review.message(finding, paths))
        yield f"::{_COMMANDS[finding.severity]} {listed}::{message.translate(_MESSAGE)}"
