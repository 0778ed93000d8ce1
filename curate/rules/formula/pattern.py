from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/pattern",
    "warning",
    bad="## Mix\n\n$c_1 u_1 + c_2 u_1 + \\dots + c_n u_n$\n",
    good="## Mix\n\n$c_1 u_1 + c_2 u_2 + \\dots + c_n u_n$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """One term breaks the pattern of its series, or of its row and column."""
    return problems(note, "pattern")
