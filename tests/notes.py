"""Judges the formulas of one short note."""

from curate.analysis.formulas.judge import judge
from curate.packs.library import load
from curate.readers.formats import read

LIBRARY = load()


def judged(term, body):
    entries = read("note.md", f"# {term}\n\n{body}\n".encode()).entries
    return [checked for entry in entries for checked in judge(entry, term, LIBRARY)]


def statuses(term, body):
    return {checked.status for checked in judged(term, body)}
