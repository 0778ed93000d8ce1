"""Folds the findings of one pattern into one item, so that a person reads it, and answers it, once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from curate.engine.cache.digests import digest
from curate.model.finding import SUBSTANCE, Finding
from curate.output.ranking import is_badly_typed

TYPO = "spelling/typo"
_FEWEST = 3


class Fold(NamedTuple):
    """One finding, or several of one pattern. `curate allow` takes its `name`.

    `echoes` report the same formula again, as being in conflict with a right one.
    """

    name: str
    findings: list[Finding]
    echoes: list[Finding]


def folded(findings: list[Finding]) -> list[Fold]:
    """In the order of their first findings."""
    wrong = {_spot(each): each for each in findings if each.family == "formula"}
    echoes = defaultdict(list)
    for finding in findings:
        if finding.rule == "conflict/formula" and _spot(finding) in wrong:
            echoes[wrong[_spot(finding)].fingerprint].append(finding)
    own = [each for each in findings if not (each.rule == "conflict/formula" and _spot(each) in wrong)]
    patterns = [list(_patterns(each)) for each in own]
    sizes = Counter(name for names in patterns for name in names)
    folds: dict[str, Fold] = {}
    for finding, names in zip(own, patterns, strict=True):
        name = next((each for each in names if sizes[each] >= _FEWEST or finding.rule == TYPO), _alone(finding))
        fold = folds.setdefault(name, Fold(name, [], []))
        fold.findings.append(finding)
        fold.echoes.extend(echoes[finding.fingerprint])
    return list(folds.values())


def named(name: str, findings: list[Finding]) -> list[Finding]:
    """The findings that a name stands for, though there may by now be too few of them to fold."""
    found = [each for each in findings if name in (_alone(each), *_patterns(each))]
    spots = {_spot(each) for each in found if each.family == "formula"}
    return found + [each for each in findings if each.rule == "conflict/formula" and _spot(each) in spots]


def _patterns(finding: Finding) -> Iterator[str]:
    """The names of the patterns that it may be part of, the widest first.

    A typo goes by its word. A mistake of substance is one of its own, however many a file has.
    """
    if finding.rule == TYPO:
        yield finding.location.marked.lower()
    elif finding.rule == "stub/house":
        yield _name(finding.rule, *finding.evidence)
    elif not finding.model and (finding.family not in SUBSTANCE or is_badly_typed(finding)):
        yield _name(finding.rule, finding.severity, finding.message)
        yield _name(finding.rule, finding.severity, finding.location.path)


def _alone(finding: Finding) -> str:
    return _name(finding.fingerprint)


def _name(*parts: str) -> str:
    return digest(*(part.encode(errors="replace") for part in parts))[:8]


def _spot(finding: Finding) -> tuple[str, int, int]:
    return finding.location.path, finding.entry, finding.location.line
