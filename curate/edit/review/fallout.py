"""Tells the findings that a decision would create from those that it only moves."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from curate.engine.collection import Collection
from curate.engine.policy.reviewed import is_paired
from curate.model.finding import Finding


def created(
    before: Sequence[Finding],
    after: Sequence[Finding],
    decided: Iterable[Finding],
    was_there: Callable[[Finding], bool],
) -> Finding | None:
    """The first finding that is really new.

    Fingerprints change with the text, so one does not count if another of its kind has gone.

    What was `decided` must not come back, except that a group of duplicates may shrink.
    """
    known, standing = ({each.fingerprint for each in findings} for findings in (before, after))
    standing |= {each.fingerprint for each in decided if not is_paired(each)}
    gone = Counter(kind for each in before if each.fingerprint not in standing for kind in _kinds(each))
    for finding in (each for each in after if each.fingerprint not in known and not each.is_suggestion):
        if was_there(finding):
            continue
        gone.subtract(_kinds(finding))
        if any(gone[kind] < 0 for kind in _kinds(finding)):
            return finding
    return None


def is_old_slip(before: Collection, after: Collection, finding: Finding) -> bool:
    """Whether it is a slip in words that were already there.

    A word is weighed against the rest of the notes, so an answer in one entry can bring out a typo in another.
    """
    if finding.family not in ("spelling", "grammar"):
        return False
    old, new = (each.analyses[finding.location.path].document for each in (before, after))
    marked = new.text[slice(*new.span(finding.location))]
    return new.text.count(marked) <= old.text.count(marked)


def _kinds(finding: Finding) -> list[str]:
    """What a finding counts as. Conflicts and duplicates are one kind, as settling the first leaves the second."""
    is_grave = finding.family == "conflict" or finding.rule == "duplicate/exact"
    return ["pair", *["grave pair"] * is_grave] if is_paired(finding) else [finding.rule]
