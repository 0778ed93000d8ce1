"""Findings as SARIF 2.1.0, within what GitHub code scanning accepts."""

import os
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from curate import __version__
from curate.engine.result import Result
from curate.model.finding import Finding, Location
from curate.model.rule import About
from curate.model.wording import counted
from curate.output import data, review

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_LONGEST_DESCRIPTION = 1024
# GitHub refuses a whole run that has more.
MOST_RESULTS = 25_000


def render(result: Result, show_info: bool) -> Iterable[str]:
    from curate.rules.registry import RULES

    paths, findings = review.repository_paths(), review.worst_first(result, show_info)
    kept, dropped = findings[:MOST_RESULTS], findings[MOST_RESULTS:]
    rules = [_rule(RULES[name]) for name in sorted({finding.rule for finding in kept})]
    run = {
        "tool": {"driver": {"name": "curate", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, paths) for finding in kept],
    }
    holes = result.collection.incomplete_reasons()
    notices = [{"level": "error", "message": {"text": hole}} for hole in holes]
    if dropped:
        notices.append({"level": "warning", "message": {"text": f"{counted(len(dropped), 'more finding')} left out"}})
    if notices:
        run["invocations"] = [{"executionSuccessful": not holes, "toolExecutionNotifications": notices}]
    return [data.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})]


def escaped(text: str) -> str:
    """Escapes braces, which would be placeholders, and brackets, which would be links, with backslashes before them."""
    text = re.sub(r"(\\*)([\[\]])", r"\1\1\\\2", text)
    return text.replace("{", "{{").replace("}", "}}")


def _description(text: str) -> dict[str, str]:
    text = escaped(text)
    if len(text) > _LONGEST_DESCRIPTION:
        # Between words, so that no escape is cut in half.
        text = text[: _LONGEST_DESCRIPTION - 1].rpartition(" ")[0] + "…"
    return {"text": text}


def _rule(about: About) -> dict[str, Any]:
    explanation = about.explanation or about.summary
    return {
        "id": about.name,
        "shortDescription": _description(about.summary),
        "fullDescription": _description(explanation),
        "help": {"text": escaped(f"{explanation}\n\nRun `curate explain {about.name}` for examples.")},
        "defaultConfiguration": {"level": _LEVELS[about.severity]},
    }


def _result(finding: Finding, paths: review.Paths) -> dict[str, Any]:
    lines = review.message(finding, paths, escaped, lambda text, number: f"[{text}]({number})")
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": {"text": "\n".join(lines)},
        "locations": [_location(finding.location, paths)],
        "relatedLocations": [
            {"id": number, **_location(other.location, paths)}
            for number, other in enumerate(review.shown_places(finding), 1)
        ],
        # GitHub's upload action fills in `primaryLocationLineHash`, and warns if it finds another value there.
        "partialFingerprints": {"curate/v1": finding.fingerprint},
    }


def _location(location: Location, paths: review.Paths) -> dict[str, Any]:
    region = {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }
    uri = quote(os.fsencode(paths(location.path)))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
