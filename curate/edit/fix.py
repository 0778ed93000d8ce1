"""Works out, in memory, what the fixes make of each file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from curate.edit import removal
from curate.edit.proof import Edit, Editor
from curate.edit.saved import Saved
from curate.engine.collection import Collection
from curate.engine.selection import graded
from curate.model.errors import CurateError
from curate.model.finding import Finding

# One fix may uncover another, as when a corrected word makes two cards the same.
_MOST_PASSES = 10


class Plan(NamedTuple):
    """`texts` are the new texts of the files that change. `fixed` counts each one's rules.

    `unsafe` counts the fixes that were not asked for.
    """

    texts: dict[Saved, str]
    fixed: dict[str, Counter[str]]
    unsafe: int
    refusals: list[CurateError]


def plan(collection: Collection, unsafe: bool, select: Sequence[str] = (), ignore: Sequence[str] = ()) -> Plan:
    files: dict[str, Saved] = {}
    texts: dict[str, str] = {}
    refusals: dict[str, CurateError] = {}
    fixed: dict[str, Counter[str]] = defaultdict(Counter)
    for _ in range(_MOST_PASSES):
        shown = graded(collection.findings, collection.config, select, ignore)
        findings, progressed = [each for each in shown if not (each.fix and each.fix.guess)], False
        wanted = defaultdict(list)
        for finding in findings:
            for path, edit in edits(finding, collection, unsafe):
                wanted[path].append(edit)
        for path in (path for path in wanted if path in collection.chosen and path not in refusals):
            try:
                files[path] = files.get(path) or Saved.read(path, collection.analyses[path].document.text)
            except CurateError as error:
                refusals[path] = error
                continue
            texts[path], made = Editor(collection, files[path]).apply(wanted[path])
            fixed[path].update(edit.rule for edit in made)
            progressed |= bool(made)
        if not progressed:
            break
        collection = collection.edited({path: files[path].encoded(text) for path, text in texts.items()})
    left = (
        0 if unsafe else sum(any(edits(each, collection, True)) for each in findings if each.fix and not each.fix.safe)
    )
    return Plan(
        {files[path]: text for path, text in texts.items() if text != files[path].text},
        fixed,
        left,
        [*refusals.values()],
    )


def edits(finding: Finding, collection: Collection, unsafe: bool) -> Iterator[tuple[str, Edit]]:
    path, fix = finding.location.path, finding.fix
    if fix and (fix.safe or unsafe) and collection.analyses[path].document.format != "anki":
        yield path, Edit(finding.entry, fix.span, fix.replacement, finding.rule)
    elif finding.rule == "duplicate/exact":
        yield from _copies(finding, collection)


def _copies(finding: Finding, collection: Collection) -> Iterator[tuple[str, Edit]]:
    """Those whose lines say just what earlier lines of the same file say, and carry no id or review history."""
    seen = set()
    for path, number, _ in sorted(finding.blamed):
        analysis = collection.analyses[path]
        source = analysis.document.text[slice(*removal.lines(analysis, number))]
        entry = analysis.notes[number].entry
        # The headings above a card are its deck or its topic, which the other copy would not keep.
        key = (path, entry.parents, repr(entry.fields), *source.split())
        if key in seen and not removal.HISTORY.search(source) and (span := removal.removable(analysis, number)):
            yield path, Edit(number, span, None, finding.rule)
        seen.add(key)
