"""The notes of a collection, read and ready to be checked."""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path

from curate import config as configuration
from curate.config import Config
from curate.engine import git, loading
from curate.engine.cache import Cache
from curate.engine.discovery import Skipped, absolute, discover, discover_stored
from curate.engine.findings import findings
from curate.engine.glossary import glossary
from curate.engine.proofreader import Proofreader
from curate.engine.reviewed import Reviewed
from curate.engine.scores import Faults, Scores
from curate.engine.suppression import suppress
from curate.model.errors import NotNotes
from curate.model.finding import Finding
from curate.model.note import Note
from curate.rules.collection import Collection as Index
from curate.rules.context import Context
from curate.rules.registry import COLLECTION_RULES

Progress = Callable[[str], None]


class Collection:
    """The whole collection is read; `paths` choose the files that are reported."""

    def __init__(
        self,
        paths: list[Path],
        config: Config,
        *,
        cache: bool = True,
        tracked: bool = False,
        grammar: bool = False,
        progress: Progress = lambda _: None,
        revision: str = "",
        unsaved: Mapping[str, bytes] | None = None,
    ) -> None:
        self.paths, self.config, self.tracked, self.grammar = paths, config, tracked, grammar
        self.context = Context(config, [glossary(config.resolve(name)) for name in config.settings.trusted])
        self.skipped: list[Skipped] = []
        if revision:
            sources = discover_stored(paths, config, revision)
        else:
            pool = git.tracked_files() if tracked and config.root is None else None
            sources, self.skipped = discover(paths, config, pool, by_hook=tracked)
        if unsaved:
            sources = [source._replace(stored=unsaved.get(source.name)) for source in sources]
        self.chosen = {source.name for source in sources if source.chosen}
        root = config.root or absolute(Path() if tracked else paths[0])
        self.cache = Cache(root, read_only=bool(revision or unsaved)) if cache else None
        if grammar:
            self.context.proofread = Proofreader(config.settings.grammar, self.cache, progress)
        analyses, failures = loading.load(sources, self.context, self.cache)
        self.analyses = {analysis.document.path: analysis for analysis in analyses}
        self.unreadable = [failure for failure in failures if not isinstance(failure.error, NotNotes)]
        reasons = {source.name: str(error) for source, error in failures if isinstance(error, NotNotes)}
        for name, analysis in self.analyses.items():
            if not any(note.is_entry for note in analysis.notes):
                reasons[name] = "it has no entries"
        self.skipped += [
            Skipped(source.name, reasons[source.name], source.named)
            for source in sources
            if source.chosen and source.name in reasons
        ]

    def at(self, revision: str, paths: list[Path] | None = None) -> "Collection":
        """As git stored it, under today's config. The working tree is not touched."""
        return Collection(
            paths or self.paths, self.config, cache=bool(self.cache), grammar=self.grammar, revision=revision
        )

    def edited(self, unsaved: Mapping[str, bytes]) -> "Collection":
        """Read again, with these contents in place of those files'."""
        return Collection(
            self.paths, self.config, cache=bool(self.cache), tracked=self.tracked, grammar=self.grammar, unsaved=unsaved
        )

    @property
    def tops(self) -> list[Path]:
        """The paths that hold the whole collection."""
        return [self.config.root] if self.config.root else [Path()] if self.tracked else self.paths

    @cached_property
    def files(self) -> list[str]:
        """The chosen files that were read."""
        return [name for name in self.analyses if name in self.chosen]

    @cached_property
    def notes(self) -> list[Note]:
        """Of the chosen files, with the sections that only hold others."""
        return [note for name in self.files for note in self.analyses[name].notes]

    @property
    def entries(self) -> list[Note]:
        return [note for note in self.notes if note.is_entry]

    @cached_property
    def index(self) -> Index:
        notes = [note for analysis in self.analyses.values() for note in analysis.notes]
        wordings = {name: analysis.wording for name, analysis in self.analyses.items()}
        return Index(notes, wordings, self.chosen, self.context)

    @cached_property
    def _judged(self) -> tuple[list[Finding], list[Finding]]:
        problems = [pair for analysis in self.analyses.values() for pair in analysis.problems]
        problems += [(rule.about.name, problem) for rule in COLLECTION_RULES for problem in rule.check(self.index)]
        found = findings(problems, self.analyses)
        kept, hidden = suppress(found, self.analyses, self.chosen, self.config, self.grammar)
        return [finding for finding in kept if not self.reviewed.settles(finding, self.analyses)], hidden

    @cached_property
    def reviewed(self) -> Reviewed:
        return Reviewed(self.tops, self.config)

    @cached_property
    def findings(self) -> list[Finding]:
        """Of every rule, at its default severity, before the baseline."""
        return [
            finding
            for finding in self._judged[0]
            if finding.family == "config" or any(place.path in self.chosen for place in finding.blamed)
        ]

    @property
    def elsewhere(self) -> list[Finding]:
        """Those that came to light in files that were not chosen."""
        return [each for each in self._judged[0] if self.chosen.isdisjoint(place.path for place in each.blamed)]

    @cached_property
    def faults(self) -> Faults:
        """Whichever rules are shown, so that hiding a rule cannot raise a score."""
        return Faults(self.findings, suppressed=self._judged[1])

    @cached_property
    def scores(self) -> Scores:
        return self.faults.score(self.notes)


def load(
    *paths: str | os.PathLike[str],
    cache: bool = True,
    tracked: bool = False,
    grammar: bool | None = None,
    progress: Progress = lambda _: None,
) -> Collection:
    """Reads the collection that the paths belong to.

    With `tracked` and no config, that is the notes which git tracks. `grammar` overrides the config.
    """
    given = list(map(Path, paths)) or [Path()]
    config = configuration.find(given)
    grammar = config.settings.grammar.enabled if grammar is None else grammar
    return Collection(given, config, cache=cache, tracked=tracked, grammar=grammar, progress=progress)
