"""Findings as a GitLab Code Quality report."""

from collections.abc import Iterable

from curate.engine.result import Result
from curate.output import data, review

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def render(result: Result, show_info: bool) -> Iterable[str]:
    paths = review.repository_paths()
    issues = [
        {
            # The merge request shows a description on one line.
            "description": "; ".join(review.message(finding, paths)),
            "check_name": finding.rule,
            "fingerprint": finding.fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "location": {
                "path": paths(finding.location.path),
                "lines": {"begin": finding.location.line, "end": finding.location.end_line},
            },
        }
        for finding in review.worst_first(result, show_info)
    ]
    return [data.dumps(issues)]
