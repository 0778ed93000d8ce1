from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/calculus",
    "error",
    bad="## Power rule\n\nd/dx (x^4) = 4x^2\n",
    good="## Power rule\n\nd/dx (x^4) = 4x^3\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A stated derivative, integral or limit is not that of its function.

    No pack is needed. The function may be defined earlier in the entry, or named in the term.
    """
    return problems(note, "calculus", "work it out again")
