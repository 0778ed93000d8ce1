"""A walk through the findings, worst first, in which each step can be taken back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import platformdirs

from curate.edit import rewrite
from curate.edit.anki.fixed_deck import FixedDeck
from curate.edit.review import confirming, fallout
from curate.edit.review.choices import Blank, Choice, Question
from curate.edit.review.lists import Decision, decisions
from curate.edit.review.record import recording
from curate.edit.workbench import Workbench
from curate.edit.writes import Write, contents
from curate.engine.cache.digests import digest
from curate.engine.collection import Collection
from curate.engine.files import storage
from curate.engine.files.discovery import absolute
from curate.engine.result import check
from curate.model.errors import CurateError
from curate.model.finding import SEVERITIES, Finding

# What is wrong comes before what is missing. Duplicates follow the stubs and the typos, as those settle some.
_FAMILIES = {name: rank for rank, name in enumerate(("formula", "fact", "conflict", "stub", "spelling", "duplicate"))}

_Taken = list[tuple[Finding, Choice]]


class WouldCreate(CurateError):  # noqa: N818
    """The decision would trade one finding for another."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(f"the notes would then have a new finding: {finding.message}")


class Step(NamedTuple):
    """`fingerprints` are those of the findings on which it was taken."""

    label: str
    fingerprints: list[str]
    writes: list[Write]


class _Trial(NamedTuple):
    writes: list[Write]
    after: Collection
    done: _Taken
    created: Finding | None


class Review:
    """Decisions are written at once. Skips are kept in the cache folder until the walk reaches its end."""

    def __init__(
        self,
        collection: Collection,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        info: bool = False,
        deck: FixedDeck | None = None,
        confirm: bool = False,
    ) -> None:
        """To `confirm`, it walks through the entries that nothing has checked, in place of the findings."""
        self._confirm = confirm
        self._select, self._ignore, self._info, self.deck = select, ignore, info, deck
        name = digest(*(bytes(absolute(path)) for path in collection.paths))[:16]
        self._bookmark = platformdirs.user_cache_path("curate") / f"review-{name}.txt"
        self.skipped: set[str] = set()
        with suppress(OSError, ValueError):
            self.skipped = set(self._bookmark.read_text("ascii").split())
        self.steps: list[Step] = []
        self._current: set[str] = set()
        self._enter(collection.edited(deck.unsaved) if deck else collection)

    @property
    def collection(self) -> Collection:
        return self.bench.collection

    def waiting(self) -> list[Decision]:
        """The decisions left. After an undo or an edit, the same one comes first again if it still stands."""
        left = decisions(self.bench, [each for each in self.findings if each.fingerprint not in self.skipped])
        return sorted(left, key=lambda each: self._current.isdisjoint(item.finding.fingerprint for item in each.items))

    def decide(self, finding: Finding, choice: Choice) -> None:
        if choice.row and not choice.plan:
            self._make(choice.label, [(finding, choice)], [], None)
            return
        trial = self._try([(finding, choice)])
        if not trial.done:
            raise CurateError(f"{finding.location.path} would not read as intended afterwards")
        if trial.created:
            raise WouldCreate(trial.created)
        self._make(choice.label, trial.done, trial.writes, trial.after)

    def type(self, finding: Finding, blank: Blank, text: str, insist: bool = False) -> None:
        """Writes what a person typed. With `insist`, it is kept even if it brings a new finding."""
        plan = rewrite.reworded(self.bench, blank.note, blank.passage, blank.part, text)
        self.decide(finding, Choice(blank.label, plan, is_correction=insist))

    def decide_all(self, findings: list[Finding], key: str, label: str) -> int:
        """Makes the choice with that key wherever it can be made without harm, and returns for how many."""
        offers = ((finding, Question(self.bench, finding, key)) for finding in findings)
        taken = [(finding, question.choices[key]) for finding, question in offers if key in question.choices]
        done = [pair for pair in taken if pair[1].row and not pair[1].plan]
        edits = [pair for pair in taken if pair[1].plan]
        trial = self._harmless([], edits) if edits else None
        if done := done + (trial.done if trial else []):
            self._make(label, done, trial.writes if trial else [], trial.after if trial else None)
        return len(done)

    def _harmless(self, sure: _Taken, more: _Taken) -> _Trial | None:
        """A trial of `sure` and as many of `more` as create no finding. The others are found by halving."""
        trial = self._try(sure + more)
        if not trial.created or len(more) < 2:
            return None if trial.created else trial
        first = self._harmless(sure, more[: len(more) // 2])
        return self._harmless(first.done if first else sure, more[len(more) // 2 :]) or first

    def _try(self, taken: _Taken) -> _Trial:
        writes, numbers = self.bench.writes([choice.plan for _, choice in taken])
        done = [taken[number] for number in numbers]
        after = self._edited({write.path: write.after for write in writes})
        if all(choice.is_correction for _, choice in done):
            return _Trial(writes, after, done, None)
        was_there = partial(fallout.is_old_slip, self.collection, after)
        created = fallout.created(
            self.findings, self._found(Workbench(after)), (finding for finding, _ in done), was_there
        )
        return _Trial(writes, after, done, created)

    def _make(self, label: str, taken: _Taken, writes: list[Write], after: Collection | None) -> None:
        """If a write fails, those before it stay made, and can be undone."""
        if rows := [choice.row for _, choice in taken if choice.row]:
            writes, after = [*writes, recording(self.collection, rows)], None
        step = Step(label, [finding.fingerprint for finding, _ in taken], [])
        try:
            self._write(writes, step.writes.append)
        finally:
            self.steps += [step] if step.writes else []
            self._enter(after if after and step.writes == writes else self._edited({}))

    def _write(self, writes: list[Write], made: Callable[[Write], object]) -> None:
        deck = self.deck
        for write in (each for each in writes if not deck or each.path != deck.deck):
            write.must_be_current()
        for write in writes:
            if deck and write.path == deck.deck:
                deck.save(write.after)
            else:
                write.make()
            made(write)

    def edit(self, finding: Finding, path: str, run: Callable[[], None]) -> None:
        """`run` lets the user change the file."""
        before = contents(path)
        run()
        if (after := contents(path)) != before:
            self.steps.append(Step("edit", [finding.fingerprint], [Write(path, before, after)]))
        self._current = {finding.fingerprint}
        self._enter(self._edited({}))

    def skip(self, findings: list[Finding]) -> None:
        self.steps.append(Step("skip", [each.fingerprint for each in findings], []))
        self.skipped.update(self.steps[-1].fingerprints)
        self._remember()

    def undo(self) -> str:
        """Undoes the last step, and returns its label.

        The writes go backwards, so that a removed entry is back before its copy goes.
        """
        if not self.steps:
            raise CurateError("there is nothing to undo")
        label, fingerprints, writes = self.steps[-1]
        if writes:
            try:
                self._write([write.inverse for write in reversed(writes)], lambda _: writes.pop())
            finally:
                self._enter(self._edited({}))
        self.steps.pop()
        self._current = set(fingerprints)
        self.skipped -= self._current
        self._remember()
        return label

    def forget_skips(self) -> None:
        self.skipped.clear()
        self._remember()

    def _remember(self) -> None:
        # Losing the bookmark costs only a second look.
        with suppress(CurateError):
            storage.write(self._bookmark, "\n".join(sorted(self.skipped)).encode())

    def _edited(self, unsaved: dict[str, bytes | None]) -> Collection:
        return self.collection.edited((self.deck.unsaved if self.deck else {}) | unsaved)

    def _enter(self, collection: Collection) -> None:
        self.bench = Workbench(collection, [self.deck.deck] if self.deck else [])
        self.findings = self._found(self.bench)

    def _found(self, bench: Workbench) -> list[Finding]:
        collection = bench.collection
        if self._confirm:
            return list(confirming.unconfirmed(collection))
        found, drafted = check(collection, select=self._select, ignore=self._ignore).findings, bench.drafts
        return sorted(
            (each for each in found if self._info or not each.is_suggestion or each.fingerprint in drafted),
            key=lambda each: (SEVERITIES.index(each.severity), _FAMILIES.get(each.family, len(_FAMILIES))),
        )
