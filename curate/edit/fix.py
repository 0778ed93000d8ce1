"""Works out, in memory, what the fixes make of each file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from curate.edit import drafts
from curate.edit.headings import keys
from curate.edit.proof import Edit
from curate.edit.repeats import repeats
from curate.edit.rewrite import with_links
from curate.edit.workbench import Way, Workbench
from curate.edit.writes import Write
from curate.engine.collection import Collection
from curate.engine.policy.selection import graded
from curate.model.errors import CurateError
from curate.model.finding import Finding
from curate.model.passage import Span

# One fix may uncover another, as when a corrected word makes two cards the same.
_MOST_PASSES = 100


class Fixes(NamedTuple):
    """`fixed` counts the rules of each file that is written. `after` is the collection with the writes made."""

    writes: list[Write]
    fixed: dict[str, Counter[str]]
    after: Collection
    refusals: list[CurateError]


class Allowed(NamedTuple):
    """Which fixes are made besides the safe ones: the rules' `unsafe` ones, and those that a model `proposed`."""

    unsafe: bool = False
    proposed: bool = False

    def covers(self, finding: Finding) -> bool:
        fix = finding.fix
        return bool(fix and ((fix.proposed and self.proposed) or (not fix.guess and (fix.safe or self.unsafe))))


def plan(
    collection: Collection,
    allowed: Allowed,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    decks: Sequence[str] = (),
) -> Fixes:
    """Of the Anki packages, only the `decks` are fixed."""
    return _Planner(collection, decks, allowed, lambda each: graded(each.findings, each.config, select, ignore)).plan()


class _Planner:
    def __init__(
        self,
        collection: Collection,
        decks: Sequence[str],
        allowed: Allowed,
        shown: Callable[[Collection], list[Finding]],
    ) -> None:
        self.bench, self.decks, self.allowed, self.shown = Workbench(collection, decks), decks, allowed, shown
        self.writes: dict[str, Write] = {}
        self.refusals: dict[str, CurateError] = {}
        self.fixed: dict[str, Counter[str]] = defaultdict(Counter)
        self.given_up: set[str] = set()

    def plan(self) -> Fixes:
        # First, as any other fix to an entry would make its draft lapse.
        if self.allowed.proposed and self.bench.drafts:
            self._take_drafts()
        for _ in range(_MOST_PASSES):
            if not self._advance():
                break
        writes = [write for write in self.writes.values() if write.before != write.after]
        return Fixes(writes, self.fixed, self.bench.collection, [*self.refusals.values()])

    def _take_drafts(self) -> None:
        """Writes those that are surely wanted, and lose none of the author's words."""
        collection, plans = self.bench.collection, []
        for finding in (each for each in self.shown(collection) if not each.is_suggestion):
            gap = self.bench.drafts.get(finding.fingerprint)
            if gap and not drafts.lost(gap) and all(self._is_open(note.path) for note in gap.notes):
                with suppress(CurateError):
                    ways = drafts.accepted(self.bench, gap)
                    plans.append((finding, [way for way in ways if all(self._is_open(path) for path, _ in way)]))
        writes, done = self.bench.writes([ways for _, ways in plans])
        for finding, ways in (plans[number] for number in done):
            self.fixed[ways[0][0][0]][finding.rule] += 1
        self._keep(writes, collection.edited(collection.unsaved | {write.path: write.after for write in writes}))

    def _keep(self, writes: list[Write], after: Collection) -> None:
        self.bench = Workbench(after, self.decks)
        self.writes |= {each.path: self.writes.get(each.path, each)._replace(after=each.after) for each in writes}

    def _advance(self) -> bool:
        """Makes every fix that holds whole and settles. One that does not is given up, and the pass is run again."""
        fixes, collection = dict(self._fixes()), self.bench.collection
        texts, made = self.bench.apply(fixes.values())
        if not made:
            return False
        writes = [self.bench.write(path, text) for path, text in texts.items()]
        after = collection.edited(collection.unsaved | {write.path: write.after for write in writes})
        wanted: dict[tuple[str, str], list[Span]] = defaultdict(list)
        for each in after.findings:
            wanted[each.location.path, each.rule] += [each.fix.span] if each.fix else []

        def holds(path: str, edit: Edit) -> bool:
            """It is made, and its rule does not want to change the text that it wrote."""
            span = made.get((path, edit))
            return span is not None and all(
                end <= span.start or span.end <= start for start, end in wanted[path, edit.rule]
            )

        tried = {fingerprint: edits for fingerprint, edits in fixes.items() if any(pair in made for pair in edits)}
        failed = {fingerprint for fingerprint, edits in tried.items() if not all(holds(*pair) for pair in edits)}
        self.given_up |= failed
        if not failed:
            self._keep(writes, after)
            for path, edit in made:
                self.fixed[path].update([edit.rule] if edit.rule else [])
        return True

    def _fixes(self) -> Iterator[tuple[str, Way]]:
        """The edits for each finding: its own, and those of the links that must follow."""
        collection, changing = self.bench.collection, set[tuple[str, str]]()
        for finding in (each for each in self.shown(collection) if each.fingerprint not in self.given_up):
            path, fix = finding.location.path, finding.fix
            edits = list(repeats(self.bench, finding)) if finding.rule == "duplicate/exact" else []
            names = set()
            if fix and self.allowed.covers(finding):
                note = collection.analyses[path].notes[finding.entry]
                edit = Edit(finding.entry, fix.span, fix.replacement, finding.rule)
                renaming = self.bench.links.renaming(note, edit) or ()
                names = {(path, key) for name in renaming for key in keys(name.text)}
                # Links are worked out for one change of a name at a time, so a second waits for the next pass.
                if changing.isdisjoint(names):
                    with suppress(CurateError):
                        edits = with_links(self.bench, note, edit)
            if edits and all(self._is_open(path) for path, _ in edits):
                changing |= names
                yield finding.fingerprint, edits

    def _is_open(self, path: str) -> bool:
        collection = self.bench.collection
        if path not in collection.chosen or path in self.refusals:
            return False
        if collection.analyses[path].document.format == "anki" and path not in self.decks:
            return False
        try:
            self.bench.editor(path)
        except CurateError as error:
            self.refusals[path] = error
        return path not in self.refusals
