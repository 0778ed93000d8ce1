"""Turns the verdicts of one kind into problems."""

from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.note import Note


def problems(note: Note, kind: str, help: str = "") -> Iterator[Problem]:
    for checked in note.formulas:
        if checked.kind == kind:
            evidence = tuple(filter(None, (checked.advice, checked.counterexample)))
            advice = f"write `{checked.expected}`" if checked.expected else help
            place = note.at(checked.blame)
            yield Problem(
                place, checked.basis, checked.reason, evidence, advice, expected=checked.expected, fix=checked.fix
            )
