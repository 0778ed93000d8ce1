"""The notes of a collection, read and ready to be checked."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from curate import config as configuration
from curate.config import Config
from curate.engine.cache.database import Cache
from curate.engine.cache.digests import digest, digest_files
from curate.engine.files import git
from curate.engine.files.discovery import Skipped, Source, absolute
from curate.engine.policy.proofread import ProofreadRecord
from curate.engine.policy.reviewed import Reviewed
from curate.engine.policy.scores import Faults, Scores
from curate.engine.run.loading import Files, Progress, UnreadFile, Work
from curate.engine.run.scan import Scan, Unsaved
from curate.model.bugs import Bug
from curate.model.finding import Finding
from curate.model.note import Note
from curate.model.wording import counted

# The rules take long to import, and a run in which nothing has changed needs none of them.
if TYPE_CHECKING:
    from curate.analysis.context import Context
    from curate.analysis.proofreading.recall import Recall
    from curate.engine.run.judging import Judge

DEEP_RULES = ("conflict/meaning", "duplicate/meaning")


class Options(NamedTuple):
    cache: bool
    tracked: bool
    grammar: bool
    deep: bool
    jobs: int
    progress: Progress
    on_bug: Callable[[Bug, bool], None]


class _CachedResult(NamedTuple):
    """It holds for the same contents and settings, while each file in `looked_for` is still there, or still missing."""

    findings: list[Finding]
    scores: Scores
    looked_for: dict[str, bool]


class Collection:
    """The whole collection is read; `paths` choose the files that are reported."""

    analyses: Files

    def __init__(
        self,
        paths: list[Path],
        config: Config,
        options: Options,
        scan: Scan,
        *,
        revision: str = "",
        unsaved: Unsaved | None = None,
        earlier: "Collection | None" = None,
        only: Sequence[str] | None = None,
    ) -> None:
        self.unsaved = dict(unsaved or {})
        self.paths, self.config, self._options, self._scan, self._revision = paths, config, options, scan, revision
        self.tracked, self.grammar, self.deep = options.tracked and not revision, options.grammar, options.deep
        self.bugs: list[Bug] = []
        unchanged = self._take_over(earlier) if earlier and earlier._scan is scan else set()
        sources = scan.as_edited(self.unsaved, only)
        self.chosen = {source.name for source in sources if source.chosen}
        root = configuration.folders_above(self.tops)[0]
        cache = Cache(root, read_only=bool(revision or unchanged)) if options.cache else None
        # Of a collection with unsaved text, only the analyses of the saved files are kept.
        self.cache = Cache(root, read_only=True) if cache and unsaved else cache
        work = Work(lambda: self.context, cache, scan.stamp, options.jobs, options.progress, self.record_bug)
        self.analyses = Files(sources, work, earlier.analyses if earlier else None, unchanged, scan.skipped)
        self._sort_outcomes(sources)

    def _take_over(self, earlier: "Collection") -> set[str]:
        """Keeps what an earlier reading of the same scan has loaded, and names the files that are as they were."""
        self.context, self.reviewed, self.record = earlier.context, earlier.reviewed, earlier.record
        return earlier.analyses.keys() - {name for name, data in self.unsaved.items() if data != earlier.unsaved[name]}

    def _sort_outcomes(self, sources: list[Source]) -> None:
        self.skipped = [each for each in self._scan.skipped if each.chosen]
        self._passed_over = [each.name for each in self._scan.skipped if each.may_be_page]
        self.files: list[str] = []
        self.unreadable: list[UnreadFile] = []
        for source in sources:
            outcome = self.analyses.outcomes[source.name]
            if outcome.is_unreadable:
                self.unreadable.append(UnreadFile(source, outcome.reason, outcome.line))
            elif outcome.reason and source.chosen:
                self.skipped.append(Skipped(source.name, outcome.reason, source.named))
            if outcome.is_analysed and source.chosen:
                self.files.append(source.name)
        self._with_entries = [name for name in self.files if not self.analyses.outcomes[name].reason]

    def record_bug(self, bug: Bug) -> None:
        """A bug in an earlier commit, or outside the paths, leaves nothing that is reported incomplete."""
        self.bugs.append(bug)
        if self._revision:
            self._options.on_bug(bug._replace(task=f"{bug.task}, as of commit {self._revision[:7]}"), False)
        else:
            self._options.on_bug(bug, self._touches_chosen(bug))

    def _touches_chosen(self, bug: Bug) -> bool:
        return not bug.path or bug.path in self.chosen

    @property
    def rules_off(self) -> tuple[str, ...]:
        """Prefixes of the rules that were not run, so that what they found before is not taken for fixed."""
        return ("grammar",) * (not self.grammar) + DEEP_RULES * (not self.deep)

    @property
    def is_empty(self) -> bool:
        """Whether no notes were found. Never so for a hook, which is handed whatever was edited, notes or not."""
        return not self._with_entries and not self.tracked

    @property
    def is_whole(self) -> bool:
        """Whether everything was checked, so that a finding that is gone was fixed, and did not just go unseen."""
        _ = self._verdict
        return not (self.unreadable or self.bugs or self.is_empty)

    def incomplete_reasons(self) -> list[str]:
        """Why the paths were not checked in full."""
        _ = self._verdict
        unread = sum(each.source.chosen and not each.is_bug for each in self.unreadable)
        bugs = sum(map(self._touches_chosen, self.bugs))
        found = [f"{counted(unread, 'path')} could not be read"] if unread else []
        found += [f"{counted(bugs, 'check')} could not be made, through a bug in curate"] if bugs else []
        return found or (["no notes were found"] if self.is_empty else [])

    def at(self, revision: str, paths: list[Path] | None = None) -> "Collection":
        """The collection as git stored it, under today's config. The working tree is not touched."""
        paths = paths or self.paths
        scan = Scan.of_commit(paths, self.config, self._options.tracked, revision, self.repository)
        return Collection(paths, self.config, self._options, scan, revision=revision)

    def edited(self, unsaved: Unsaved, *, only: Sequence[str] | None = None, rescan: bool = True) -> "Collection":
        """The collection read again, quietly, with `unsaved` contents. A file whose content is None is left out.

        `only` limits the files that are reported. Without a `rescan`, the other files are taken to be as they were.
        """
        options = self._options._replace(progress=lambda _: None)
        is_as_scanned = not rescan and self.unsaved.keys() == unsaved.keys()
        scan = self._scan if is_as_scanned else Scan.of_disk(self.paths, self.config, options.tracked, unsaved)
        return Collection(self.paths, self.config, options, scan, unsaved=unsaved, earlier=self, only=only)

    @property
    def guessed_encodings(self) -> dict[str, str]:
        """The encoding that was assumed for each chosen file that is not Unicode and has none in the config."""
        return {name: guess for name in self.files if (guess := self.analyses.outcomes[name].guessed_encoding)}

    def has_files_in(self, folder: Path) -> bool:
        """Whether any notes in it were read, or failed to be."""
        names = [*self._with_entries, *(each.source.name for each in self.unreadable)]
        starts = (os.path.join(absolute(folder), ""), os.path.join(folder.resolve(), ""))
        return bool(names) and (
            len(self.paths) == 1 or any((os.path.abspath(name) + os.sep).startswith(starts) for name in names)
        )

    @property
    def tops(self) -> list[Path]:
        """The paths that hold the whole collection."""
        return [self.config.root] if self.config.root else [Path()] if self.tracked else self.paths

    @cached_property
    def repository(self) -> Path:
        return git.repository(self.paths)

    @cached_property
    def notes(self) -> list[Note]:
        """The notes of the chosen files, including the containers, which are no entries."""
        return [note for analysis in self.analyses.read(self.files) for note in analysis.notes]

    @property
    def entries(self) -> list[Note]:
        return [note for note in self.notes if note.is_entry]

    @property
    def findings(self) -> list[Finding]:
        """The findings of every rule, at its default severity, before the baseline."""
        return self._verdict.findings

    @property
    def scores(self) -> Scores:
        return self._verdict.scores

    @cached_property
    def faults(self) -> Faults:
        """The faults of each entry by all rules, shown or not, so that hiding a rule cannot raise a score."""
        return Faults(self._verdict.findings, self.recall.reader, self.reviewed.is_confirmed)

    @cached_property
    def reviewed(self) -> Reviewed:
        return Reviewed(self.tops, self.config)

    @cached_property
    def record(self) -> ProofreadRecord:
        return ProofreadRecord(self.tops, self.config, self.analyses)

    @cached_property
    def recall(self) -> "Recall":
        from curate.analysis.proofreading.recall import Recall

        return Recall(self.record.rows, self.analyses)

    @cached_property
    def context(self) -> "Context":
        from curate.engine.run.glossary import context_for
        from curate.engine.run.grammar import GrammarChecker

        context = context_for(self.config)
        if self.grammar:
            context.grammar = GrammarChecker(self.config.settings.grammar, self.cache, self._options.progress)
        if self.deep:
            from curate.engine.run.models import LocalModels

            context.models = LocalModels(self.config, self.cache, self._options.progress)
        return context

    @cached_property
    def judge(self) -> "Judge":
        """Judges the chosen files. With `--deep` it reads all others, as a model may pair entries that share no key."""
        return self._judge(thorough=self.deep)

    def findings_elsewhere(self) -> list[Finding]:
        """The findings that blame no chosen file."""
        return self._judge(thorough=True).elsewhere()

    def _judge(self, thorough: bool) -> "Judge":
        from curate.engine.run.comparing import Comparisons
        from curate.engine.run.judging import Judge

        return Judge(
            self.analyses,
            self.chosen,
            self._passed_over,
            Comparisons(self.analyses.cache_keys, self.context, self.cache, self._options.jobs),
            self.context,
            self.reviewed,
            self.recall,
            self.record_bug,
            self.rules_off,
            thorough,
        )

    @property
    def _inputs(self) -> list[Path]:
        """The user's files that come into play after the notes are analysed."""
        word_lists = map(self.config.resolve, self.config.settings.word_lists)
        return [*filter(None, [self.config.file]), self.reviewed.file, *self.record.files, *word_lists]

    @property
    def version(self) -> str:
        """A digest of the notes and their settings, wherever they lie."""
        settings = digest_files([*self._inputs, *self.config.referenced_files()])
        return digest(*sorted(each.encode() for each in self.analyses.versions), settings)

    @cached_property
    def _verdict(self) -> _CachedResult:
        # Not cached with a grammar server or a model, whose answers may change unseen, nor for unsaved text.
        cache = None if self.grammar or self.deep or self.unsaved else self.cache
        lists = (self.analyses.cache_keys.values(), sorted(self.chosen), self._passed_over)
        key = digest(*("\0".join(each).encode() for each in lists), digest_files(self._inputs))
        # Checking one file must not displace the verdict on the whole.
        kind = "verdict" if self.chosen.issuperset(self.analyses.outcomes) else "partial verdict"
        known = cache.recall(kind, [key], _CachedResult).get(key) if cache else None
        if known and all(os.path.exists(path) == existed for path, existed in known.looked_for.items()):
            return known
        kept = self.judge.verdict()
        scores = Faults(kept, self.recall.reader, self.reviewed.is_confirmed).score(self.notes)
        verdict = _CachedResult(kept, scores, self.judge.index.looked_for | self.recall.looked_for)
        if cache and not self.bugs:
            cache.remember(kind, {key: verdict})
        if self.cache:
            self.cache.keep_prepared()
        return verdict


def load(
    *paths: str | os.PathLike[str],
    cache: bool = True,
    tracked: bool = False,
    grammar: bool | None = None,
    deep: bool | None = None,
    jobs: int = 1,
    progress: Progress = lambda _: None,
    on_bug: Callable[[Bug, bool], None] = lambda *_: None,
    unsaved: Unsaved | None = None,
    earlier: Collection | None = None,
) -> Collection:
    """Reads the collection that the paths belong to, in up to `jobs` processes.

    With `tracked`, that is the notes which git tracks. `grammar` and `deep` override the config.
    `on_bug` hears of each bug that is contained, and whether it leaves a hole in what is reported. `unsaved` gives
    contents in place of those of files, by their paths from the working folder. An `earlier` reading saves time.
    """
    given = list(map(Path, paths)) or [Path()]
    config = configuration.find(given)
    grammar = config.settings.grammar.enabled if grammar is None else grammar
    deep = config.settings.deep.enabled if deep is None else deep
    options = Options(cache, tracked, grammar, deep, jobs, progress, on_bug)
    scan = Scan.of_disk(given, config, tracked, unsaved or {})
    return Collection(given, config, options, scan, unsaved=unsaved, earlier=earlier)
