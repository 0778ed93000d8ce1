"""What a check of a collection comes to."""

from collections.abc import Sequence
from typing import NamedTuple

from curate.config import FailOn
from curate.engine import baseline as baselines
from curate.engine.collection import Collection
from curate.engine.files import git
from curate.engine.policy import gate
from curate.engine.policy.scores import Scores
from curate.engine.policy.selection import graded
from curate.model.finding import Finding


class Result(NamedTuple):
    """`accepted` findings are in the baseline, or older than `since`. `failures` say why the gate fails."""

    collection: Collection
    findings: list[Finding]
    accepted: list[Finding]
    failures: list[str]

    @property
    def scores(self) -> Scores:
        return self.collection.scores

    @property
    def every_finding(self) -> list[Finding]:
        return [*self.findings, *self.accepted]

    def shown(self, with_suggestions: bool) -> list[Finding]:
        return [finding for finding in self.findings if with_suggestions or not finding.is_suggestion]

    @property
    def passes(self) -> bool:
        return not self.failures


def check(
    collection: Collection,
    *,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    baseline: bool = True,
    since: str | None = None,
    fail_on: FailOn | None = None,
    min_completeness: float | None = None,
    min_correctness: float | None = None,
) -> Result:
    """An option that is not given comes from the config."""
    found = graded(collection.findings, collection.config, select, ignore)
    known = baselines.accepted(found, baselines.stored(collection), collection) if baseline else set()
    if since:
        before = collection.at(git.branch_point(since, collection.repository), collection.tops)
        known |= baselines.accepted(found, baselines.rows(before.findings), collection)
    new = [finding for finding in found if finding.fingerprint not in known]
    settings = collection.config.settings
    # The scores of a few edited files say nothing about the collection.
    usual = (0.0, 0.0) if collection.tracked else (settings.min_completeness, settings.min_correctness)
    failures = [
        *collection.incomplete_reasons(),
        *gate.by_findings(new, fail_on or settings.fail_on),
        *gate.by_scores(
            collection.scores,
            usual[0] if min_completeness is None else min_completeness,
            usual[1] if min_correctness is None else min_correctness,
        ),
    ]
    return Result(collection, new, [finding for finding in found if finding.fingerprint in known], failures)
