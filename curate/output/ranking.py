"""What to fix next."""

from collections import Counter
from collections.abc import Container, Iterable

from curate.engine.collection import Collection
from curate.engine.result import Result
from curate.model.basis import Basis
from curate.model.finding import SEVERITIES, Finding
from curate.model.formula import Checked

# A wrong note gets learnt, one that is badly typed is hard to read, a missing one leaves a gap, and the rest is untidy.
_HARM = {"formula": 0, "fact": 1, "conflict": 2, "malformed": 3, "stub": 4, "schema": 4, "duplicate": 5}
_UNTIDY = 6


def by_harm(findings: Iterable[Finding], accepted: Container[str] = ()) -> list[Finding]:
    """The findings, the most harmful first. Among equals the files take turns, so that none fills the top."""
    turns = Counter[object]()

    def urgency(finding: Finding) -> tuple[object, ...]:
        harm = _HARM.get("malformed" if is_badly_typed(finding) else finding.family, _UNTIDY)
        severity = SEVERITIES.index(finding.severity)
        rank = finding.is_suggestion, harm, finding.fingerprint in accepted, severity, not finding.expected
        turns[rank, finding.location.path] += 1
        return *rank, turns[rank, finding.location.path]

    return sorted(sorted(findings, key=lambda each: (each.location.path, each.location.line)), key=urgency)


def ranked(result: Result) -> list[Finding]:
    """The gravest error or warning of each entry."""
    problems = (finding for finding in result.every_finding if not finding.is_suggestion)
    seen: set[tuple[str, int]] = set()
    chosen = []
    for finding in by_harm(problems, {each.fingerprint for each in result.accepted}):
        entries = {(each.path, each.entry) for each in finding.blamed if each.entry >= 0}
        # A conflict with an entry that is already listed goes away when that entry is put right.
        is_listed = entries & seen if finding.family == "conflict" else (finding.location.path, finding.entry) in seen
        if not is_listed:
            chosen.append(finding)
            if finding.entry >= 0:
                seen.add((finding.location.path, finding.entry))
    return chosen


def formula_at(finding: Finding, collection: Collection) -> Checked | None:
    """The formula that a finding of the family `formula` is about."""
    if finding.family != "formula" or finding.entry < 0:
        return None
    analysis = collection.analyses[finding.location.path]
    start = analysis.document.span(finding.location).start
    return next(
        (each for each in analysis.notes[finding.entry].formulas if each.kind and each.blame.start == start), None
    )


def is_badly_typed(finding: Finding) -> bool:
    """Whether it is about how a formula is typed, and not about what it says."""
    return finding.basis in (Basis.MARKUP, Basis.BARE_FORMULA)
