"""Judges the formulas of one short note."""

from curate.analysis.formulas.judge import judge
from curate.packs.library import load
from curate.readers.formats import read

LIBRARY = load()


def judged(term, body):
    document = read("note.md", f"# {term}\n\n{body}\n".encode())
    return [checked for found in judge(document, [term] * len(document.entries), LIBRARY) for checked in found]


def statuses(term, body):
    return {checked.status for checked in judged(term, body)}
