from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/arithmetic",
    "error",
    bad="## Steps per epoch\n\n6400 / 32 = 250\n",
    good="## Steps per epoch\n\n6400 / 32 = 200\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """The arithmetic of a worked example does not hold.

    Rounding, cutting short, percentages, changes of unit, degrees and any usual base of a logarithm are allowed for.
    """
    return problems(note, "arithmetic", "work it out again")
