from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/wrong",
    "error",
    bad="## Softplus\n\nlog(1 - e^x)\n",
    good="## Softplus\n\nlog(1 + e^x)\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A named formula differs from the known one.

    The formula is evaluated beside the pack's at several points, so any renaming or rearrangement passes, and so does
    each accepted convention. It is reported only when the term, its label or its left side names the concept.
    """
    return problems(note, "wrong")
