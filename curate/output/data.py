"""Findings and entries as JSON; the schemas are in `schema/`."""

from collections import Counter
from typing import Any

import msgspec

from curate.engine.collection import Collection
from curate.engine.policy.scores import Scores
from curate.engine.result import Result
from curate.model.finding import SEVERITIES, Finding, Location
from curate.model.note import Note


def dumps(data: object) -> str:
    return msgspec.json.format(msgspec.json.encode(data)).decode()


def render(result: Result, show_info: bool) -> list[str]:
    """Suggestions are always included."""
    data = check(result)
    # Not in a report, whose own files would change the count.
    data["summary"]["skipped"] = len(result.collection.skipped)
    return [dumps(data)]


def check(result: Result) -> dict[str, Any]:
    counts = Counter(finding.severity for finding in result.findings)
    summary = {
        "passed": result.passes,
        "failures": result.failures,
        "files": len(result.collection.files),
        "accepted": len(result.accepted),
        "findings": {severity: counts[severity] for severity in SEVERITIES},
        **scores(result.scores),
    }
    return {"findings": list(map(finding, result.findings)), "summary": summary}


def scores(scores: Scores) -> dict[str, Any]:
    derived = ("faulty", "unchecked", "completeness", "correctness")
    return {**msgspec.structs.asdict(scores), **{name: getattr(scores, name) for name in derived}}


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
        "model": finding.model,
        "basis": finding.basis.slug,
        "genre": finding.genre,
        "confidence": finding.confidence,
    }


def _location(location: Location) -> dict[str, Any]:
    return {name: getattr(location, name) for name in ("path", "line", "column", "end_line", "end_column", "locator")}


def entries(collection: Collection) -> dict[str, Any]:
    return {
        "entries": [_entry(note, collection) for note in collection.notes if note.is_entry],
        "skipped": [{"path": each.name, "reason": each.reason} for each in sorted(collection.skipped)],
    }


def _entry(note: Note, collection: Collection) -> dict[str, Any]:
    entry, document = note.entry, collection.analyses[note.path].document
    return {
        "term": note.term,
        "body": entry.body.text,
        "path": note.path,
        "line": document.line(entry.term.span().start),
        "end_line": document.locate(entry.span).end_line,
        "locator": document.locate(entry.term.span()).locator,
        "format": document.format,
        "genre": document.genre,
        "marked": entry.is_marked,
        "parents": entry.parents,
        "fields": entry.fields,
        "formulas": [
            {"text": each.text, "line": document.line(each.span.start), "status": each.status, "reason": each.reason}
            for each in note.formulas
        ],
    }
