from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/index",
    "warning",
    bad="## Total\n\n$T = \\sum_{j=1}^m c_i$\n",
    good="## Total\n\n$T = \\sum_{j=1}^m c_j$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """The counter of a sum, or a subscript, is out of place.

    A sum starts at its own counter, or counts with one letter while its terms use another. An index is still there
    after it was summed over, or nothing on the page introduces it.
    """
    return problems(note, "index")
