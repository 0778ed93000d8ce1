"""What to fix next."""

from curate.engine.result import Result
from curate.model.finding import SEVERITIES, Finding

# A wrong note gets learnt, a missing one only leaves a gap, and the rest is untidiness.
_HARM = {"formula": 0, "fact": 0, "conflict": 1, "stub": 2, "schema": 2, "duplicate": 3}
_UNTIDY = 4


def ranked(result: Result) -> list[Finding]:
    """The gravest error or warning of each entry: by harm, then new before accepted, then by severity."""
    accepted = {finding.fingerprint for finding in result.accepted}

    def urgency(finding: Finding) -> tuple[int, bool, int, str, int]:
        harm, place = _HARM.get(finding.family, _UNTIDY), finding.location
        return harm, finding.fingerprint in accepted, SEVERITIES.index(finding.severity), place.path, place.line

    problems = (finding for finding in (*result.findings, *result.accepted) if finding.severity != "info")
    seen: set[tuple[str, int]] = set()
    chosen = []
    for finding in sorted(problems, key=urgency):
        entries = {(each.path, each.entry) for each in finding.blamed if each.entry >= 0}
        # A conflict with an entry that is already listed goes away when that entry is put right.
        is_listed = entries & seen if finding.family == "conflict" else (finding.location.path, finding.entry) in seen
        if not is_listed:
            chosen.append(finding)
            if finding.entry >= 0:
                seen.add((finding.location.path, finding.entry))
    return chosen
