"""The notes of a collection, read and ready to be checked."""

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from curate import config as configuration
from curate.config import Config
from curate.engine import git
from curate.engine.cache import Cache, digest, digest_files
from curate.engine.discovery import Skipped, absolute, discover, discover_stored
from curate.engine.loading import Files, Progress, Unreadable
from curate.engine.reviewed import Reviewed
from curate.engine.scores import Faults, Scores
from curate.model.analysis import Analysis
from curate.model.finding import Finding
from curate.model.note import Note

# The rules take long to import, and a run in which nothing has changed needs none of them.
if TYPE_CHECKING:
    from curate.engine.judging import Judge
    from curate.rules.context import Context


class Options(NamedTuple):
    cache: bool
    tracked: bool
    grammar: bool
    jobs: int
    progress: Progress


class _Verdict(NamedTuple):
    """It holds for the same contents and settings, while the files that were `looked_for` exist or not as they did."""

    findings: list[Finding]
    suppressed: list[Finding]
    scores: Scores
    looked_for: dict[str, bool]


class Collection:
    """The whole collection is read; `paths` choose the files that are reported."""

    def __init__(
        self,
        paths: list[Path],
        config: Config,
        options: Options,
        *,
        revision: str = "",
        repository: Path = Path(),
        unsaved: Mapping[str, bytes] | None = None,
    ) -> None:
        self.paths, self.config, self._options = paths, config, options
        self.tracked, self.grammar = options.tracked and not revision, options.grammar
        self.skipped: list[Skipped] = []
        if revision:
            sources = discover_stored(paths, config, revision, repository)
        else:
            pool = git.tracked_files() if self.tracked and config.root is None else None
            sources, self.skipped = discover(paths, config, pool, by_hook=self.tracked)
        if unsaved:
            sources = [source._replace(stored=unsaved.get(source.name)) for source in sources]
        self.chosen = {source.name for source in sources if source.chosen}
        root = config.root or absolute(Path() if options.tracked else paths[0])
        self.cache = Cache(root, config, read_only=bool(revision or unsaved)) if options.cache else None
        self._files = Files(sources, lambda: self.context, self.cache, options.jobs, options.progress)
        self.files: list[str] = []
        self.unreadable: list[Unreadable] = []
        for source in sources:
            outcome = self._files.outcomes[source.name]
            if outcome.is_unreadable:
                self.unreadable.append(Unreadable(source, outcome.reason, outcome.line))
            elif outcome.reason and source.chosen:
                self.skipped.append(Skipped(source.name, outcome.reason, source.named))
            if outcome.is_analysed and source.chosen:
                self.files.append(source.name)

    def at(self, revision: str, paths: list[Path] | None = None) -> "Collection":
        """As git stored it, under today's config. The working tree is not touched."""
        return Collection(
            paths or self.paths, self.config, self._options, revision=revision, repository=self.repository
        )

    def edited(self, unsaved: Mapping[str, bytes]) -> "Collection":
        """Read again, with these contents in place of those files'."""
        return Collection(self.paths, self.config, self._options, unsaved=unsaved)

    def has_files_in(self, folder: Path) -> bool:
        """Whether any notes in it were read, or failed to be."""
        names = [*self.files, *(each.source.name for each in self.unreadable)]
        starts = (os.path.join(absolute(folder), ""), os.path.join(folder.resolve(), ""))
        return bool(names) and (len(self.paths) == 1 or any(os.path.abspath(name).startswith(starts) for name in names))

    @property
    def tops(self) -> list[Path]:
        """The paths that hold the whole collection."""
        return [self.config.root] if self.config.root else [Path()] if self.tracked else self.paths

    @cached_property
    def repository(self) -> Path:
        return git.repository(self.paths)

    @property
    def analyses(self) -> dict[str, Analysis]:
        return self._files.analyses

    @cached_property
    def notes(self) -> list[Note]:
        """Of the chosen files, with the sections that only hold others."""
        return [note for name in self.files for note in self.analyses[name].notes]

    @property
    def entries(self) -> list[Note]:
        return [note for note in self.notes if note.is_entry]

    @property
    def findings(self) -> list[Finding]:
        """Of every rule, at its default severity, before the baseline."""
        return self._verdict.findings

    @property
    def scores(self) -> Scores:
        return self._verdict.scores

    @cached_property
    def faults(self) -> Faults:
        """Whichever rules are shown, so that hiding a rule cannot raise a score."""
        return Faults(self._verdict.findings, self._verdict.suppressed)

    @cached_property
    def reviewed(self) -> Reviewed:
        return Reviewed(self.tops, self.config)

    @cached_property
    def context(self) -> "Context":
        from curate.engine.glossary import context_for
        from curate.engine.proofreader import Proofreader

        context = context_for(self.config)
        if self.grammar:
            context.proofread = Proofreader(self.config.settings.grammar, self.cache, self._options.progress)
        return context

    @cached_property
    def judge(self) -> "Judge":
        from curate.engine.judging import Judge

        return Judge(self.analyses, self.chosen, self.context, self.reviewed)

    @cached_property
    def _verdict(self) -> _Verdict:
        # What a grammar server says is not ours to vouch for.
        cache = None if self.grammar else self.cache
        inputs = [*filter(None, [self.config.file]), self.reviewed.file]
        inputs += map(self.config.resolve, self.config.settings.word_lists)
        key = digest("".join(self._files.keys).encode(), "\0".join(sorted(self.chosen)).encode(), digest_files(inputs))
        # Checking one file must not displace the verdict on the whole.
        kind = "verdict" if self.chosen.issuperset(self._files.outcomes) else "partial verdict"
        known = cache.recall(kind, [key], _Verdict).get(key) if cache else None
        if known and all(os.path.exists(path) == existed for path, existed in known.looked_for.items()):
            return known
        kept, hidden = self.judge.verdict()
        verdict = _Verdict(kept, hidden, Faults(kept, hidden).score(self.notes), self.judge.index.looked_for)
        if cache:
            cache.remember(kind, {key: verdict}, keep=[key])
        return verdict


def load(
    *paths: str | os.PathLike[str],
    cache: bool = True,
    tracked: bool = False,
    grammar: bool | None = None,
    jobs: int = 1,
    progress: Progress = lambda _: None,
) -> Collection:
    """Reads the collection that the paths belong to, in up to `jobs` processes.

    With `tracked` and no config, that is the notes which git tracks. `grammar` overrides the config.
    """
    given = list(map(Path, paths)) or [Path()]
    config = configuration.find(given)
    grammar = config.settings.grammar.enabled if grammar is None else grammar
    return Collection(given, config, Options(cache, tracked, grammar, jobs, progress))
