from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/step",
    "warning",
    bad="## Factoring\n\n$x^2 + x - 6 = (x + 3)(x + 2)$\n",
    good="## Factoring\n\n$x^2 + x - 6 = (x + 3)(x - 2)$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """One step of a derivation does not follow.

    The two sides use the same variables and differ at every point tried, and undoing one slip makes them equal.
    Definitions, equations to solve and approximations are left alone.
    """
    return problems(note, "step")
