from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.rule import rule
from curate.rules.collection import Collection
from curate.rules.conflict.pairs import problems


@rule(
    "conflict/statement",
    "warning",
    bad="## Leap year\n\nIt has 366 days.\n\n## What is a leap year?\n\nA year of 364 days.\n",
    good="## Leap year\n\nIt has 366 days.\n",
)
def check(collection: Collection) -> Iterator[Problem]:
    """Two entries on one concept say things that cannot both be right.

    It compares numbers (with units and rounding), denials, directions, opposites, exclusive categories and roles, and
    quotes the two phrases. Where a pack settles it, only the wrong entry is reported.
    """
    return problems(collection, "statement")
