from collections.abc import Iterator

from curate.analysis.conflicts import problems
from curate.analysis.index import Index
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

    They give one subject two values that exclude each other: figures (allowing for units and rounding), names,
    opposites, kinds, or a claim and its denial. It is an error where the two sentences differ in nothing else, and a
    warning otherwise. Where a pack or a trusted note settles it, only the wrong entry is reported.
    """
    return problems(index, "statement")
