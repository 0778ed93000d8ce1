from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/unbalanced",
    "error",
    bad="## Distance\n\n$\\sqrt{(a - b^2}$\n",
    good="## Distance\n\n$\\sqrt{(a - b)^2}$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A bracket in a formula has no partner.

    A reader cannot tell what the bracket covers. Its partner may stand in the next formula, or in the words
    between. Intervals such as `[0, 1)` and `]0, 1[` are fine, and so are bras and kets.
    """
    return problems(note, "unbalanced", "a bracket is missing, or there is one too many")
