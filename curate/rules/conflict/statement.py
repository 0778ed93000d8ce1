from collections.abc import Iterator

from curate.analysis.conflicts import problems
from curate.analysis.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "conflict/statement",
    "warning",
    bad="## Leap year\n\nIt has 366 days.\n\n## What is a leap year?\n\nA year of 364 days.\n",
    good="## Leap year\n\nIt has 366 days.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """Two entries on one concept say things that cannot both be right.

    It compares numbers (with units and rounding), denials, directions, opposites, exclusive categories and roles, and
    quotes the two phrases. Where a pack settles it, only the wrong entry is reported.
    """
    return problems(index, "statement")
