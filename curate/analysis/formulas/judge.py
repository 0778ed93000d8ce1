"""Finds the formulas of a page, and gives each a verdict."""

from collections.abc import Iterable, Iterator

from curate.analysis.formulas import reuse
from curate.analysis.formulas.asked import whole_answer
from curate.analysis.formulas.written import EntryFormulas, PageFormulas, find, is_on_algebra
from curate.maths.syntax.macros import defined_in
from curate.model.analysis import Analysis
from curate.model.basis import Basis
from curate.model.entry import Document, Entry
from curate.model.formula import Checked
from curate.model.interruption import interruptible
from curate.model.passage import Passage
from curate.packs.library import Library


def judge(
    document: Document, subjects: list[str], library: Library, earlier: Analysis | None = None
) -> list[list[Checked]]:
    """The verdicts of each entry. An entry's subject is its term, after its parent's if it is generic."""
    results = [[*unclosed(entry.term), *unclosed(entry.body)] for entry in document.entries]
    if page := _formulas(document.text, zip(document.entries, subjects, strict=True)):
        for number, verdicts in zip(page.numbers, _as_before(page, earlier) or _read(page, library), strict=True):
            results[number] += verdicts
    return [sorted(found, key=lambda checked: checked.span) for found in results]


def _formulas(text: str, entries: Iterable[tuple[Entry, str]]) -> PageFormulas | None:
    found: dict[int, EntryFormulas] = {}
    for number, (entry, subject) in enumerate(interruptible(entries)):
        in_term, in_body = find(entry.term) if entry.term.regions else [], find(entry.body) or whole_answer(entry)
        if in_term or in_body:
            found[number] = EntryFormulas(entry, subject, in_term, in_body)
    pieces, done = [], 0
    for start, end in sorted(each.entry.span for each in found.values()):
        pieces += [" " * (start - done), text[max(start, done) : end]]
        done = max(done, end)
    return (
        PageFormulas([*found.values()], [*found], "".join(pieces), defined_in(text), is_on_algebra(text))
        if found
        else None
    )


def _as_before(page: PageFormulas, earlier: Analysis | None) -> list[list[Checked]]:
    old = earlier and _formulas(earlier.document.text, ((note.entry, note.subject) for note in earlier.notes))
    if not (earlier and old and reuse.is_alike(old, page)):
        return []
    notes = (earlier.notes[number] for number in old.numbers)
    return [
        [
            reuse.moved(each, new.entry.span.start - note.entry.span.start)
            for each in note.formulas
            if each.kind != "unclosed"
        ]
        for note, new in zip(notes, page.entries, strict=True)
    ]


def _read(page: PageFormulas, library: Library) -> list[list[Checked]]:
    # The checks are slow to import, and many pages have no formula.
    from curate.analysis.formulas.reading import read

    return read(page, library)


def unclosed(passage: Passage) -> Iterator[Checked]:
    for _, start, end, opener in passage.of_kind("unclosed"):
        reason = f"this `{passage.text[opener.start : opener.end]}` is never closed"
        span, blame = passage.span(start, end), passage.span(*opener)
        yield Checked(passage.text[start:end], span, "malformed", reason, True, "unclosed", blame, basis=Basis.MARKUP)
