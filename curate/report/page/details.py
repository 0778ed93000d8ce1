"""One finding as the page shows it: in its line, beside the right formula, or beside the other entry."""

from collections.abc import Mapping
from typing import Any

from curate.engine.collection import Collection
from curate.model.bugs import Bug, contained
from curate.model.finding import Finding, Location, Related
from curate.model.formula import Checked
from curate.report.page.mathml import Tree, typeset

_LONGEST_BODY = 1200
_MOST_SIDES = 4


def details(finding: Finding, collection: Collection, paths: Mapping[str, int]) -> dict[str, Any]:
    """Text between backticks in the message, the evidence and the help is code."""
    place = finding.location
    shown: dict[str, Any] = {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "term": finding.term[:300],
        "file": paths.get(place.path, place.path),
        "line": place.line,
        "locator": place.locator,
        "evidence": finding.evidence,
        "help": finding.help,
    }
    if finding.related and finding.family in ("conflict", "duplicate"):
        places: list[Finding | Related] = [finding, *finding.related]
        shown["sides"] = [_side(each, finding.rule, collection, paths) for each in places[:_MOST_SIDES]]
        shown["more"] = max(0, len(places) - _MOST_SIDES)
    elif finding.family == "formula" and (checked := _formula(finding, collection)) and checked.expected:
        text = collection.analyses[place.path].document.text
        before, after = text[checked.span.start : checked.blame.start], text[checked.blame.end : checked.span.end]
        is_inside = checked.span.start <= checked.blame.start and checked.blame.end <= checked.span.end
        pair = (checked.text, before + checked.expected + after if is_inside else checked.expected)
        shown["formulas"] = [{"text": each, "math": _math(each, checked.latex, place, collection)} for each in pair]
    else:
        shown["excerpt"] = _excerpt(place)
    return shown


def _math(text: str, latex: bool, place: Location, collection: Collection) -> Tree | None:
    try:
        return typeset(text, latex)
    except Exception as error:
        collection.met(Bug("typeset a formula", contained(error), place.path, place.line))
        return None


def _excerpt(place: Location) -> list[str]:
    """Before, at and after the fault."""
    start = place.column - place.excerpt_column
    end = place.end_column - place.excerpt_column if place.end_line == place.line else len(place.excerpt)
    return [place.excerpt[:start], place.excerpt[start:end], place.excerpt[end:]]


def _formula(at: Finding | Related, collection: Collection) -> Checked | None:
    if at.entry < 0:
        return None
    analysis, start = collection.analyses[at.location.path], (at.location.line, at.location.column)
    for checked in analysis.notes[at.entry].formulas:
        place = analysis.document.locate(checked.span)
        if (place.line, place.column) <= start < (place.end_line, place.end_column):
            return checked
    return None


def _side(at: Finding | Related, rule: str, collection: Collection, paths: Mapping[str, int]) -> dict[str, Any]:
    place = at.location
    text = collection.analyses[place.path].notes[at.entry].entry.body.text if at.entry >= 0 else place.excerpt
    checked = _formula(at, collection) if rule == "conflict/formula" else None
    if checked:
        text = checked.text
    elif len(text) > _LONGEST_BODY:
        # What two long entries disagree on may lie beyond the cut.
        text = place.excerpt if rule.startswith("conflict/") else text[:_LONGEST_BODY] + " …"
    return {
        "term": at.term[:300],
        "label": at.label if isinstance(at, Related) else "",
        "file": paths[place.path],
        "line": place.line,
        "locator": place.locator,
        "text": text,
        "math": checked and _math(checked.text, checked.latex, place, collection),
    }
