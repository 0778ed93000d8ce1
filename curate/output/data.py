"""Findings and entries as JSON; the schemas are in `schema/`."""

from collections import Counter
from typing import Any

import msgspec

from curate.engine.run import Run
from curate.engine.scores import Scores
from curate.model.finding import SEVERITIES, Finding, Location
from curate.model.note import Note


def dumps(data: object) -> str:
    return msgspec.json.format(msgspec.json.encode(data)).decode()


def check(run: Run) -> dict[str, Any]:
    counts = Counter(finding.severity for finding in run.findings)
    summary = {
        "passed": run.passes,
        "files": len(run.chosen & run.analyses.keys()),
        "findings": {severity: counts[severity] for severity in SEVERITIES},
        **scores(run.scores),
    }
    return {"findings": list(map(finding, run.findings)), "summary": summary}


def scores(scores: Scores) -> dict[str, Any]:
    return {**msgspec.structs.asdict(scores), "completeness": scores.completeness, "correctness": scores.correctness}


def finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        **_location(finding.location),
        "term": finding.term,
        "evidence": finding.evidence,
        "help": finding.help,
        "expected": finding.expected,
        "related": [
            {**_location(other.location), "term": other.term, "label": other.label} for other in finding.related
        ],
        "fingerprint": finding.fingerprint,
    }


def _location(location: Location) -> dict[str, Any]:
    return {name: getattr(location, name) for name in ("path", "line", "column", "end_line", "end_column", "locator")}


def entries(run: Run) -> dict[str, Any]:
    return {
        "entries": [_entry(note, run) for note in run.notes if note.is_entry],
        "skipped": [{"path": name, "reason": reason} for name, reason, _ in sorted(run.skipped)],
    }


def _entry(note: Note, run: Run) -> dict[str, Any]:
    entry, document = note.entry, run.analyses[note.path].document
    return {
        "term": note.term,
        "body": entry.body.text,
        "path": note.path,
        "line": document.line(entry.term.span().start),
        "end_line": document.locate(entry.span).end_line,
        "locator": document.locate(entry.term.span()).locator,
        "format": document.format,
        "parents": entry.parents,
        "fields": entry.fields,
        "formulas": [
            {"text": each.text, "line": document.line(each.span.start), "status": each.status, "reason": each.reason}
            for each in note.formulas
        ],
    }
