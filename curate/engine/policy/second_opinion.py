"""Weighs the rules' findings with what a model said of the same places."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from curate.analysis.proofreading.recall import Recall
from curate.model.analysis import Analysis
from curate.model.finding import SEVERITIES, Finding
from curate.model.passage import Span

# A wrong figure in a sentence may be called either.
_ALIKE = {"fact": "formula"}
_PAIRED = ("conflict", "duplicate")
_DISAGREES = "sees no fault here"


def weighed(findings: list[Finding], recall: Recall, analyses: Mapping[str, Analysis]) -> list[Finding]:
    """One fault is one finding. A rule's keeps its name, so that its suppression and its baseline still hold."""
    asked = {identity for row in recall.rows.values() for identity in row.opinions}
    found = {
        at: _with_opinion(each, recall, analyses) if each.identity in asked else each
        for at, each in enumerate(findings)
    }
    by_entry = defaultdict(list)
    for at, finding in enumerate(findings):
        for place in () if finding.model else finding.blamed:
            by_entry[place.path, place.entry].append(at)
    for own, claimed in ((at, each) for at, each in enumerate(findings) if each.model):
        # Two claims on one formula are two mistakes, but all the pairs of a group of duplicates are one.
        near = (at for at in by_entry[claimed.location.path, claimed.entry] if at in found)
        others = [at for at in near if not found[at].model or claimed.family == "duplicate"]
        if (same := next((at for at in others if _is_same_fault(found[at], claimed, analyses)), None)) is not None:
            found[same] = _joined(found[same], found.pop(own))
        for at in others:
            if at != same and _is_outweighed(found[at], claimed):
                del found[at]
    return list(found.values())


def _with_opinion(finding: Finding, recall: Recall, analyses: Mapping[str, Analysis]) -> Finding:
    """It moves a finding between a warning and a suggestion, and never touches an error."""
    notes = (analyses[path].notes[number] for path, number, _ in finding.blamed if number >= 0)
    opinion = next(filter(None, (recall.opinion(note, finding.identity) for note in notes)), None)
    if opinion is None or finding.severity == "error" or finding.in_draft:
        return finding
    model, agrees = opinion
    if agrees:
        return replace(
            finding, severity="warning", confidence="likely", evidence=(*finding.evidence, f"{model} agrees")
        )
    evidence = (*finding.evidence, f"{model} {_DISAGREES}")
    fix = finding.fix and replace(finding.fix, safe=False, guess=True)
    return replace(finding, severity="info", confidence="possible", evidence=evidence, fix=fix)


def _entries(finding: Finding) -> set[tuple[str, int]]:
    others = ((each.location.path, each.entry) for each in finding.related)
    return {(finding.location.path, finding.entry), *others}


def _is_same_fault(ruled: Finding, claimed: Finding, analyses: Mapping[str, Analysis]) -> bool:
    if _ALIKE.get(ruled.family, ruled.family) != _ALIKE.get(claimed.family, claimed.family):
        return False
    if claimed.family in _PAIRED:
        return _entries(claimed) <= _entries(ruled)
    if claimed.family == "stub":
        return True
    analysis = analyses[claimed.location.path]
    marked = analysis.document.span(ruled.location)
    changed = claimed.fix.span if claimed.fix else analysis.document.span(claimed.location)
    # Either side of a wrong equation may be blamed for it.
    wrong = (each.span for each in analysis.notes[claimed.entry].formulas if each.status == "wrong")
    return _overlap(changed, next((span for span in wrong if _overlap(span, marked)), marked))


def _overlap(first: Span, second: Span) -> bool:
    return first.start < second.end and second.start < first.end


def _joined(ruled: Finding, claimed: Finding) -> Finding:
    """The rule's finding, with the model's words. Its own correction stays, unless it guesses and the model is sure."""
    graver = min(ruled, claimed, key=lambda each: SEVERITIES.index(each.severity))
    # A model may deny a group as a whole, and still claim a pair in it.
    own = (each for each in ruled.evidence if not each.endswith(_DISAGREES))
    evidence = ruled.evidence if ruled.model else tuple(dict.fromkeys((*own, claimed.message, *claimed.evidence)))
    joined = replace(
        ruled, severity=graver.severity, confidence=graver.confidence, evidence=evidence, model=claimed.model
    )
    if (ruled.location.path, ruled.entry) != (claimed.location.path, claimed.entry) or not claimed.fix:
        return joined
    if ruled.fix and not (ruled.fix.guess and claimed.fix.proposed):
        return replace(joined, fix=replace(ruled.fix, proposed=claimed.fix.proposed))
    return replace(joined, help=claimed.help, expected="", fix=claimed.fix)


def _is_outweighed(ruled: Finding, claimed: Finding) -> bool:
    """A pair in conflict is not also a duplicate."""
    is_pair = (ruled.family, claimed.family) == ("duplicate", "conflict") and _entries(ruled) == _entries(claimed)
    return is_pair and ruled.severity != "error" and not claimed.is_suggestion
