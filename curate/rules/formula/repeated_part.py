from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/repeated-part",
    "warning",
    bad="## Gap\n\n$g = h_1 - h_1$\n",
    good="## Gap\n\n$g = h_2 - h_1$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A part of a formula was copied and left unchanged, so that it is taken from itself.

    On the way to a result, parts cancel on purpose, so the steps of a derivation are left alone.
    """
    return problems(note, "repeat")
