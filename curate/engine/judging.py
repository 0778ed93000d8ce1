"""Runs the rules that compare entries, and settles which findings stand."""

from collections.abc import Mapping
from functools import cached_property

from curate.engine.findings import findings
from curate.engine.reviewed import Reviewed
from curate.engine.suppression import suppress
from curate.model.analysis import Analysis
from curate.model.finding import Finding, Problem
from curate.rules.collection import Collection as Index
from curate.rules.context import Context
from curate.rules.registry import COLLECTION_RULES


class Judge:
    def __init__(
        self, analyses: Mapping[str, Analysis], chosen: set[str], context: Context, reviewed: Reviewed
    ) -> None:
        self._analyses, self._chosen, self._context, self._reviewed = analyses, chosen, context, reviewed
        notes = [note for analysis in analyses.values() for note in analysis.notes]
        self.index = Index(notes, {name: analysis.wording for name, analysis in analyses.items()}, chosen, context)

    @cached_property
    def _problems(self) -> list[tuple[str, Problem]]:
        own = [pair for analysis in self._analyses.values() for pair in analysis.problems]
        return own + [(rule.about.name, problem) for rule in COLLECTION_RULES for problem in rule.check(self.index)]

    def verdict(self) -> tuple[list[Finding], list[Finding]]:
        """The findings that blame a chosen file: those that stand, and those that are suppressed."""
        found = findings((pair for pair in self._problems if self._blames_chosen(pair[1])), self._analyses)
        has_grammar = self._context.proofread is not None
        kept, hidden = suppress(found, self._analyses, self._chosen, self._context.config, has_grammar)
        return [finding for finding in kept if not self._reviewed.settles(finding, self._analyses)], hidden

    def elsewhere(self) -> list[Finding]:
        """Those that came to light in the other files."""
        return findings((pair for pair in self._problems if not self._blames_chosen(pair[1])), self._analyses)

    def _blames_chosen(self, problem: Problem) -> bool:
        return any(place.path in self._chosen for place in problem.blamed)
