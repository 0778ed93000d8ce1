"""Finds the formulas of a page, and gives each a verdict."""

from collections.abc import Iterator

from curate.analysis.formulas.asked import whole_answer
from curate.analysis.formulas.written import EntryFormulas, find
from curate.model.basis import Basis
from curate.model.entry import Document
from curate.model.formula import Checked
from curate.model.interruption import interruptible
from curate.model.passage import Passage
from curate.packs.library import Library


def judge(document: Document, subjects: list[str], library: Library) -> list[list[Checked]]:
    """The verdicts of each entry. An entry's subject is its term, after its parent's if it is generic."""
    entries = [
        EntryFormulas(
            entry, subject, find(entry.term) if entry.term.regions else [], find(entry.body) or whole_answer(entry)
        )
        for entry, subject in zip(interruptible(document.entries), subjects, strict=True)
    ]
    results = [[*unclosed(entry.term), *unclosed(entry.body)] for entry in document.entries]
    if any(each.in_term or each.in_body for each in entries):
        # The checks are slow to import, and many pages have no formula.
        from curate.analysis.formulas.reading import read

        for found, verdicts in zip(results, read(document, entries, library), strict=True):
            found += verdicts
    return [sorted(found, key=lambda checked: checked.span) for found in results]


def unclosed(passage: Passage) -> Iterator[Checked]:
    for _, start, end, opener in passage.of_kind("unclosed"):
        reason = f"this `{passage.text[opener.start : opener.end]}` is never closed"
        span, blame = passage.span(start, end), passage.span(*opener)
        yield Checked(passage.text[start:end], span, "malformed", reason, True, "unclosed", blame, basis=Basis.MARKUP)
