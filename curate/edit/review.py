"""A walk through the findings, worst first, in which each step can be taken back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import platformdirs

from curate.edit.choices import Question
from curate.edit.writes import Write, contents
from curate.engine import storage
from curate.engine.cache import digest
from curate.engine.collection import Collection
from curate.engine.discovery import absolute
from curate.engine.result import check
from curate.model.errors import CurateError
from curate.model.finding import SEVERITIES, Finding

# What is wrong comes before what is missing or untidy.
_FAMILIES = {name: rank for rank, name in enumerate(("formula", "fact", "conflict", "duplicate", "stub"))}


class Step(NamedTuple):
    """`fingerprint` is that of the finding on which it was taken."""

    label: str
    fingerprint: str
    writes: list[Write]


class Review:
    """Decisions are written at once. Skips are kept in the cache folder until the walk reaches its end."""

    def __init__(
        self, collection: Collection, select: Sequence[str] = (), ignore: Sequence[str] = (), info: bool = False
    ) -> None:
        self.collection, self._select, self._ignore, self._info = collection, select, ignore, info
        name = digest(*(bytes(absolute(path)) for path in collection.paths))[:16]
        self._bookmark = platformdirs.user_cache_path("curate") / f"review-{name}.txt"
        self.skipped: set[str] = set()
        with suppress(OSError, ValueError):
            self.skipped = set(self._bookmark.read_text("ascii").split())
        self.steps: list[Step] = []
        self._current = ""
        self._judge()

    @property
    def waiting(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fingerprint not in self.skipped]

    def question(self) -> Question | None:
        waiting = self.waiting
        # After an undo or an edit, the same finding comes up again if it still stands.
        finding = next((each for each in waiting if each.fingerprint == self._current), next(iter(waiting), None))
        return Question(self.collection, finding) if finding else None

    def decide(self, question: Question, key: str) -> None:
        """If a write fails, those before it stay made, and can be undone."""
        choice = question.choices[key]
        step = Step(choice.label, question.finding.fingerprint, [])
        try:
            for write in choice.writes:
                write.must_be_current()
            for write in choice.writes:
                write.make()
                step.writes.append(write)
        finally:
            self.steps += [step] if step.writes else []
            self._reload()

    def edit(self, finding: Finding, path: str, run: Callable[[], None]) -> None:
        """`run` lets the user change the file."""
        before = contents(path)
        run()
        if (after := contents(path)) != before:
            self.steps.append(Step("edit", finding.fingerprint, [Write(path, before, after)]))
        self._current = finding.fingerprint
        self._reload()

    def skip(self, finding: Finding) -> None:
        self.skipped.add(finding.fingerprint)
        self.steps.append(Step("skip", finding.fingerprint, []))
        self._remember()

    def undo(self) -> str:
        """Backwards, so that a removed entry is back before its copy goes. Returns what was undone."""
        if not self.steps:
            raise CurateError("there is nothing to undo")
        label, fingerprint, writes = self.steps[-1]
        if writes:
            try:
                for write in writes:
                    write.inverse.must_be_current()
                while writes:
                    writes[-1].inverse.make()
                    writes.pop()
            finally:
                self._reload()
        self.steps.pop()
        self.skipped.discard(fingerprint)
        self._current = fingerprint
        self._remember()
        return label

    def forget_skips(self) -> None:
        self.skipped.clear()
        self._remember()

    def _remember(self) -> None:
        # Losing the bookmark costs only a second look.
        with suppress(CurateError):
            storage.write(self._bookmark, "\n".join(sorted(self.skipped)).encode())

    def _reload(self) -> None:
        self.collection = self.collection.edited({})
        self._judge()

    def _judge(self) -> None:
        found = check(self.collection, select=self._select, ignore=self._ignore).findings
        self.findings = sorted(
            (finding for finding in found if self._info or finding.severity != "info"),
            key=lambda each: (SEVERITIES.index(each.severity), _FAMILIES.get(each.family, len(_FAMILIES))),
        )
