from collections.abc import Iterator

from curate.maths.rivals import disagreement
from curate.model.finding import Problem
from curate.model.formula import Checked
from curate.model.note import Note
from curate.model.rule import rule
from curate.rules.collection import Collection, groups

Stated = tuple[Note, Checked]

_MAX_RIVALS = 8


@rule(
    "conflict/formula",
    "error",
    bad="## Dilution factor\n\nD = V / v\n\n## What is the dilution factor?\n\nD = V * v\n",
    good="## Dilution factor\n\nD = V / v\n",
)
def check(collection: Collection) -> Iterator[Problem]:
    """Two entries give one concept formulas that differ.

    Both are evaluated, so a rearrangement is no conflict. Where a pack knows the right formula, only the wrong entry
    is reported.
    """
    return iter(collection.derive(conflicts))


def conflicts(collection: Collection) -> list[Problem]:
    stated = [(note, checked) for note in collection.notes for checked in note.formulas]
    settled = [problem for group in groups(stated, lambda pair: pair[1].reference) for problem in _settled(group)]
    open_claims = [pair for pair in stated if pair[1].is_answer and pair[1].status == "unchecked"]
    return settled + [
        problem for group in groups(open_claims, lambda pair: pair[0].key) for problem in _unsettled(group)
    ]


def _settled(group: list[Stated]) -> Iterator[Problem]:
    right = [pair for pair in group if pair[1].status == "verified"][:_MAX_RIVALS]
    for note, checked in group:
        witness = next((pair for pair in right if pair[0] is not note), None)
        if checked.kind == "wrong" and witness:
            yield Problem(
                note.at(checked.span),
                f"two entries disagree on {checked.reference}",
                (f"`{checked.text}` against `{witness[1].text}`", "the pack supports the other entry"),
                "correct this entry",
                (witness[0].at(witness[1].span, "this one is right"),),
                one_sided=True,
            )


def _unsettled(group: list[Stated]) -> Iterator[Problem]:
    for at, (note, checked) in enumerate(group):
        for other, rival in group[: min(at, _MAX_RIVALS)]:
            alone = len(note.formulas) == len(other.formulas) == 1
            if other is not note and alone and (evidence := disagreement(checked.text, rival.text)):
                yield Problem(
                    note.at(checked.span),
                    f"two entries give “{note.term}” different formulas",
                    (f"`{checked.text}` against `{rival.text}`", evidence),
                    "check which is right, and correct the other",
                    (other.at(rival.span, "the other formula"),),
                )
                break
