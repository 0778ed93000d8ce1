from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/density",
    "error",
    bad="## Ramp\n\nIts density is $f(x) = 3x, 0 \\le x \\le 1$.\n",
    good="## Ramp\n\nIts density is $f(x) = 2x, 0 \\le x \\le 1$.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A probability density does not integrate to one.

    It is checked when the note calls it a density and gives its range beside it.
    """
    return problems(note, "density", "check the constant and the range")
