from collections.abc import Iterator

from curate.analysis.pairs.conflicts import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "conflict/statement",
    "error",
    bad="## Leap year\n\nIt has 366 days.\n\n## What is a leap year?\n\nA year of 364 days.\n",
    good="## Leap year\n\nIt has 366 days.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """Two entries on one concept say things that cannot both be right.

    They have the same sentence but for a figure (allowing for units and rounding), a name, an opposite or a denial; or
    each gives one figure in some unit, and the two differ. Where a pack or a trusted note settles it, only the wrong
    entry is reported.
    """
    return problems(index, "statement")
