from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/lost-backslash",
    "error",
    bad="## Half\n\n$frac{1}{2}$\n",
    good="## Half\n\n$\\frac{1}{2}$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A LaTeX command has lost its backslash.

    It shows as a string of italic letters. Pasting between tools often does this.
    A bare `%` does not show at all.
    """
    return problems(note, "lost-backslash")
