"""The exact copies that may be removed unseen. All others are left to a review."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from curate.edit import removal
from curate.edit.proof import Edit
from curate.edit.workbench import Workbench
from curate.model.analysis import Analysis
from curate.model.entry import Document
from curate.model.errors import CurateError
from curate.model.finding import Finding
from curate.model.formats import SUFFIXES


def repeats(bench: Workbench, finding: Finding) -> Iterator[tuple[str, Edit]]:
    """The removal of each copy that directly follows its original.

    Further on, its place may matter: one follow-up question may be asked of two cases.
    """
    blamed = {(path, number) for path, number, _ in finding.blamed if path in bench.collection.chosen}
    reached: dict[str, int] = {}
    for path, number in sorted(blamed):
        analysis = bench.collection.analyses[path]
        span = removal.removable(analysis, number) if (path, number - 1) in blamed else None
        # A last copy takes the blank line before it, so it waits while the one before is removed.
        if span and span.start >= reached.get(path, 0) and _is_spare(analysis, number):
            with suppress(CurateError):
                if not bench.links.redirected(analysis.notes[number], analysis.notes[number - 1]):
                    reached[path] = span.end
                    yield path, Edit(number, span, None, finding.rule)


def _is_spare(analysis: Analysis, number: int) -> bool:
    """Whether it repeats the entry before it to the letter, with nothing between them, and has nothing of its own."""
    note, source = analysis.notes[number], removal.source(analysis, number)
    # A blank or a placeholder may be there to be filled in.
    if note.is_stub or not note.entry.body.text or _has_guessed_bounds(analysis.document):
        return False
    if removal.HISTORY.search(source) or removal.ANCHOR.search(source):
        return False
    return _written(analysis, number) == _written(analysis, number - 1) and bool(
        removal.removable(analysis, number - 1)
    )


def _written(analysis: Analysis, number: int) -> tuple[object, ...]:
    entry = analysis.notes[number].entry
    return entry.parents, entry.fields, *map(str.rstrip, removal.source(analysis, number).splitlines())


def _has_guessed_bounds(document: Document) -> bool:
    """Plain text has no marks, even where it looks like Markdown: `# ls` may be a shell's prompt."""
    named = document.declared.format or SUFFIXES.get(PurePosixPath(document.path).suffix.lower())
    return document.format in ("text", "pairs") or (document.format == "markdown" and named != "markdown")
