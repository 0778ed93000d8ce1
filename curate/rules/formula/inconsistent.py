from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/inconsistent",
    "warning",
    bad="## Cost\n\n$C = a u^2 + b u v + c v^2$\n\n## Again\n\n$C = a u^2 - b u v + c v^2$\n\n"
    "## Recap\n\n$C = a u^2 + b u v + c v^2$\n",
    good="## Cost\n\n$C = a u^2 + b u v + c v^2$\n\n## Again\n\n$C = a u^2 + b u v + c v^2$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A page gives one formula several times, and once with a slip: a sign or a square."""
    return problems(note, "inconsistent")
