"""Runs the rules that compare entries, and settles which findings stand."""

from collections.abc import Callable, Iterable
from functools import cached_property
from traceback import walk_tb

from curate.analysis.context import Context
from curate.analysis.pairs.index import Index
from curate.analysis.pairs.neighbours import neighbourhood
from curate.analysis.pairs.terms_used import TermsUsed
from curate.analysis.proofreading.recall import Recall
from curate.engine.files.discovery import relative
from curate.engine.policy.findings import findings
from curate.engine.policy.reviewed import Reviewed
from curate.engine.policy.second_opinion import weighed
from curate.engine.policy.suppression import suppress
from curate.engine.run.comparing import Comparisons
from curate.engine.run.loading import Files
from curate.engine.run.pool import aside
from curate.model.bugs import Bug, contained
from curate.model.finding import Finding, Problem
from curate.model.interruption import interruptible
from curate.model.note import Note
from curate.rules.registry import COLLECTION_RULES
from curate.rules.spelling import typo

# In characters.
_WORTH_A_CORE = 200_000


class Judge:
    """Judges the chosen files. Unless `thorough`, it reads only those others that may share a finding with them."""

    def __init__(
        self,
        files: Files,
        chosen: set[str],
        passed_over: list[str],
        compare: Comparisons,
        context: Context,
        reviewed: Reviewed,
        recall: Recall,
        record_bug: Callable[[Bug], None],
        rules_off: tuple[str, ...],
        thorough: bool,
    ) -> None:
        self._chosen, self._context, self._reviewed, self._rules_off = chosen, context, reviewed, rules_off
        own = chosen & files.keys()
        self._is_whole = len(own) == len(files)
        near = set(files) if thorough or self._is_whole else neighbourhood(own, files.catalogues, files.read)
        if len(near) < len(files):
            notes = [note for analysis in files.read(own) for note in analysis.notes]
            near |= recall.files_met(own) | TermsUsed(files, context).files_met(notes)
        self._analyses = {each.document.path: each for each in files.read(path for path in files if path in near)}
        self.index = Index(self._analyses, chosen, files, compare, context, recall, passed_over)
        self._compare, self._work = compare, files.work
        self._record_bug, self._has_holes = record_bug, any(self._analyses[name].bugs for name in own)

    @cached_property
    def _problems(self) -> list[tuple[str, Problem]]:
        found = [pair for analysis in self._analyses.values() for pair in analysis.problems]
        started = self._started_aside()
        for rule in interruptible(sorted(COLLECTION_RULES, key=lambda rule: rule is typo.check)):
            try:
                problems = started() if started and rule is typo.check else rule.check(self.index)
                found += ((rule.about.name, problem) for problem in problems)
            except Exception as error:
                self._record_bug(Bug(f"finish {rule.about.name}{self._whereabouts(error)}", contained(error)))
                self._has_holes = True
        self._compare.keep()
        # A pair that `--deep` finds in conflict is not also a duplicate.
        opposed = {_entries(problem) for rule, problem in found if rule == "conflict/meaning"}
        if not opposed:
            return found
        return [pair for pair in found if not (pair[0].startswith("duplicate/") and _entries(pair[1]) in opposed)]

    def _started_aside(self) -> Callable[[], list[Problem]] | None:
        """Spelling takes as long as all the other rules, and shares nothing with them, so it can have its own core."""

        def spelling() -> list[Problem]:
            found = list(typo.check.check(self.index))
            if self._work.cache:
                self._work.cache.keep_prepared()
            return found

        size = sum(len(each.document.text) for path, each in self._analyses.items() if path in self._chosen)
        return aside(spelling) if self._work.workers > 1 and size >= _WORTH_A_CORE else None

    def _whereabouts(self, error: Exception) -> str:
        """Where a rule failed, as `, at path:line`: the note is taken from the variables of the innermost frames."""
        values = (value for frame, _ in walk_tb(error.__traceback__) for value in frame.f_locals.values())
        notes = [value for value in values if isinstance(value, Note)][-1:]
        return "".join(
            f", at {note.path}:{self._analyses[note.path].document.line(note.entry.span.start)}" for note in notes
        )

    def verdict(self) -> list[Finding]:
        """The findings that blame a chosen file, and that nobody has said are meant."""
        found = self._blaming_chosen()
        config = self._context.config
        kept = suppress(found, self._analyses, self._chosen, config, self._rules_off)
        if not self._is_whole and config.file:
            # Only the whole collection shows that a suppression in the config is unused.
            kept = [each for each in kept if each.location.path != relative(config.file)]
        if self._has_holes:
            # A suppression may be for a finding that was not looked for.
            kept = [finding for finding in kept if finding.family != "config"]
        kept = [finding for finding in kept if not self._reviewed.settles(finding, self._analyses)]
        return [finding for finding in kept if not self._reviewed.is_fine(finding)]

    def _blaming_chosen(self) -> list[Finding]:
        if not self.index.recall.rows:
            return self._findings(pair for pair in self._problems if self._blames_chosen(pair[1]))
        # A rule and a model may blame different sides of one pair, and must be joined as in a run on both files.
        touching = (pair for pair in self._problems if self._touches_chosen(pair[1]))
        found = weighed(self._findings(touching), self.index.recall, self._analyses)
        return [finding for finding in found if any(each.path in self._chosen for each in finding.blamed)]

    def elsewhere(self) -> list[Finding]:
        """The findings that blame no chosen file."""
        return self._findings(pair for pair in self._problems if not self._blames_chosen(pair[1]))

    def _findings(self, problems: Iterable[tuple[str, Problem]]) -> list[Finding]:
        return findings(problems, self._analyses)

    def _blames_chosen(self, problem: Problem) -> bool:
        return any(place.path in self._chosen for place in problem.blamed)

    def _touches_chosen(self, problem: Problem) -> bool:
        return any(place.path in self._chosen for place in (problem.place, *problem.related))


def _entries(problem: Problem) -> frozenset[tuple[str, int]]:
    return frozenset((place.path, place.entry) for place in (problem.place, *problem.related))
