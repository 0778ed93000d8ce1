"""One run over a collection: its entries, findings and scores."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from curate import config
from curate.engine import selection
from curate.engine.cache import Cache
from curate.engine.discovery import Skipped, absolute, discover
from curate.engine.findings import findings
from curate.engine.git import tracked_files
from curate.engine.glossary import glossary
from curate.engine.loading import load
from curate.engine.proofreader import Proofreader
from curate.engine.scores import Faults, Scores
from curate.model.errors import NotNotes
from curate.model.finding import Finding
from curate.model.note import Note
from curate.rules.collection import Collection
from curate.rules.context import Context
from curate.rules.registry import COLLECTION_RULES


class Run:
    """The whole collection is read; `paths` choose what is reported.

    With `tracked` and no config, the collection is the notes that git tracks.
    """

    def __init__(
        self,
        paths: Sequence[Path] = (),
        *,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        cache: bool = True,
        tracked: bool = False,
        grammar: bool = False,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        paths = paths or [Path()]
        self.config = config.find(paths)
        settings = self.config.settings
        self.rules = selection.enabled(select or settings.select, [*ignore, *(() if select else settings.ignore)])
        self.context = Context(self.config, [glossary(self.config.resolve(name)) for name in settings.trusted])
        pool = tracked_files() if tracked and self.config.root is None else None
        sources, self.skipped = discover(paths, self.config, pool, by_hook=tracked)
        self.chosen = {source.name for source in sources if source.chosen}
        root = self.config.root or absolute(Path() if tracked else paths[0])
        store = Cache(root) if cache else None
        if (grammar or settings.grammar.enabled) and "grammar/languagetool" in self.rules:
            self.context.proofread = Proofreader(settings.grammar, store, progress)
        analyses, failures = load(sources, self.context, store)
        self.unreadable = [failure for failure in failures if not isinstance(failure.error, NotNotes)]
        self.skipped += [
            Skipped(source.name, str(error), source.named)
            for source, error in failures
            if isinstance(error, NotNotes) and source.chosen
        ]
        empty = {analysis.document.path for analysis in analyses if not any(note.is_entry for note in analysis.notes)}
        self.skipped += [
            Skipped(source.name, "it has no entries", source.named)
            for source in sources
            if source.chosen and source.name in empty
        ]
        self.analyses = {analysis.document.path: analysis for analysis in analyses}

    @cached_property
    def notes(self) -> list[Note]:
        """Of the chosen files."""
        return [note for name, analysis in self.analyses.items() if name in self.chosen for note in analysis.notes]

    @cached_property
    def _all_findings(self) -> list[Finding]:
        notes = [note for analysis in self.analyses.values() for note in analysis.notes]
        wordings = {name: analysis.wording for name, analysis in self.analyses.items()}
        collection = Collection(notes, wordings, self.chosen, self.context)
        problems = [pair for analysis in self.analyses.values() for pair in analysis.problems]
        problems += [(rule.about.name, problem) for rule in COLLECTION_RULES for problem in rule.check(collection)]
        return [finding for finding in findings(problems, self.analyses) if self._concerns_chosen(finding)]

    def _concerns_chosen(self, finding: Finding) -> bool:
        others = () if finding.one_sided else finding.related
        return finding.location.path in self.chosen or any(other.location.path in self.chosen for other in others)

    @cached_property
    def findings(self) -> list[Finding]:
        return [finding for finding in self._all_findings if finding.rule in self.rules]

    @cached_property
    def faults(self) -> Faults:
        """Whichever rules are shown, so that hiding a finding cannot raise a score."""
        return Faults(self._all_findings)

    @cached_property
    def scores(self) -> Scores:
        return self.faults.score(self.notes)

    @property
    def passes(self) -> bool:
        return not any(finding.severity == "error" for finding in self.findings)
