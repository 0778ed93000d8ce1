from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/unclosed",
    "error",
    bad="## Circle\n\nIts area is $\\pi r^2, for radius r.\n",
    good="## Circle\n\nIts area is $\\pi r^2$, for radius r.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A `$` or `$$` opens a formula that never ends.

    The formula shows as source, and may swallow the text after it. Prices and names in code are not formulas.
    """
    return problems(note, "unclosed", "close the formula")
