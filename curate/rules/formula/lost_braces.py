from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/lost-braces",
    "warning",
    bad="## Kibibyte\n\nIt holds $2^10$ bytes.\n",
    good="## Kibibyte\n\nIt holds $2^{10}$ bytes.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """An exponent or a subscript needs braces.

    LaTeX raises or lowers one character only, so `2^10` shows as 2 to the first power, then a 0.
    A correction is offered only where it is clear how far the script reaches.
    """
    return problems(note, "lost-braces")
