"""Works out, in memory, what the fixes make of each file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from curate.edit import removal
from curate.edit.links import Links
from curate.edit.proof import Edit, Editor
from curate.edit.saved import Saved
from curate.engine.collection import Collection
from curate.engine.selection import graded
from curate.model.errors import CurateError
from curate.model.finding import Finding
from curate.model.passage import Span
from curate.text.terms import is_question

# One fix may uncover another, as when a corrected word makes two cards the same.
_MOST_PASSES = 100
_DECKS = ("csv", "tsv", "semicolons", "pipes", "yaml")


class Plan(NamedTuple):
    """`texts` are the new texts of the files that change. `fixed` counts each one's rules.

    `unsafe` counts the fixes that were not asked for.
    """

    texts: dict[Saved, str]
    fixed: dict[str, Counter[str]]
    unsafe: int
    refusals: list[CurateError]


def plan(collection: Collection, unsafe: bool, select: Sequence[str] = (), ignore: Sequence[str] = ()) -> Plan:
    return _Planner(collection, unsafe, lambda each: graded(each.findings, each.config, select, ignore)).plan()


class _Planner:
    def __init__(self, collection: Collection, unsafe: bool, shown: Callable[[Collection], list[Finding]]) -> None:
        self.collection, self.unsafe, self.shown = collection, unsafe, shown
        self.files: dict[str, Saved] = {}
        self.texts: dict[str, str] = {}
        self.refusals: dict[str, CurateError] = {}
        self.fixed: dict[str, Counter[str]] = defaultdict(Counter)
        self.given_up: set[str] = set()

    def plan(self) -> Plan:
        for _ in range(_MOST_PASSES):
            if not self._advance():
                break
        left = [each for each in self.shown(self.collection) if _is_offered(each, self.collection)]
        return Plan(
            {self.files[path]: text for path, text in self.texts.items() if text != self.files[path].text},
            self.fixed,
            0 if self.unsafe else sum(not each.fix.safe for each in left if each.fix),
            [*self.refusals.values()],
        )

    def _advance(self) -> bool:
        """Makes every fix that holds whole and settles. One that does not is given up, and the pass is run again."""
        fixes = dict(self._fixes())
        by_path = defaultdict(list)
        for path, edit in (pair for edits in fixes.values() for pair in edits):
            by_path[path].append(edit)
        applied = {path: Editor(self.collection, self.files[path]).apply(edits) for path, edits in by_path.items()}
        made = {(path, edit): span for path, (_, places) in applied.items() for edit, span in places.items()}
        if not made:
            return False
        texts = self.texts | {path: text for path, (text, _) in applied.items()}
        after = self.collection.edited({path: self.files[path].encoded(text) for path, text in texts.items()})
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
            self.collection, self.texts = after, texts
            for path, edit in made:
                self.fixed[path].update([edit.rule] if edit.rule else [])
        return True

    def _fixes(self) -> Iterator[tuple[str, list[tuple[str, Edit]]]]:
        """The edits for each finding: its own, and those of the links that must follow."""
        links, renamed = Links(self.collection), set()
        for finding in (each for each in self.shown(self.collection) if each.fingerprint not in self.given_up):
            path, fix = finding.location.path, finding.fix
            edits = list(_copies(finding, self.collection)) if finding.rule == "duplicate/exact" else []
            if fix and _is_offered(finding, self.collection) and (fix.safe or self.unsafe):
                edit = Edit(finding.entry, fix.span, fix.replacement, finding.rule)
                try:
                    following = links.renamed(self.collection.analyses[path].notes[finding.entry], edit)
                except CurateError:
                    continue
                # Two fixes of one heading would change the same links, so the second waits for the next pass.
                edits = [] if following and (path, finding.entry) in renamed else [(path, edit), *following]
                renamed.update([(path, finding.entry)] if following else [])
            if edits and all(self._is_open(path) for path, _ in edits):
                yield finding.fingerprint, edits

    def _is_open(self, path: str) -> bool:
        if path in self.collection.chosen and path not in self.files and path not in self.refusals:
            try:
                self.files[path] = Saved.read(self.collection.analyses[path].document)
            except CurateError as error:
                self.refusals[path] = error
        return path in self.files


def _is_offered(finding: Finding, collection: Collection) -> bool:
    return (
        bool(finding.fix and not finding.fix.guess)
        and collection.analyses[finding.location.path].document.format != "anki"
    )


def _copies(finding: Finding, collection: Collection) -> Iterator[tuple[str, Edit]]:
    """Those whose lines are, to the letter, earlier lines of the same file, and carry nothing of their own."""
    seen: dict[object, int] = {}
    for path, number, term in sorted(finding.blamed):
        analysis = collection.analyses[path]
        source = analysis.document.text[slice(*removal.lines(analysis, number))]
        entry = analysis.notes[number].entry
        # The headings above a card are its deck or its topic, which the other copy would not keep.
        key = (path, entry.parents, repr(entry.fields), *map(str.rstrip, source.splitlines()))
        # A page may come back to a step or a refrain. Cards have no order.
        is_card = is_question(term) or analysis.document.format in _DECKS
        is_spare = key in seen and (is_card or seen[key] == number - 1)
        is_bare = not (removal.HISTORY.search(source) or removal.ANCHOR.search(source))
        if is_spare and is_bare and path in collection.chosen and (span := removal.removable(analysis, number)):
            yield path, Edit(number, span, None, finding.rule)
        seen[key] = number
