from collections.abc import Iterator

from curate.analysis.pairs.conflicts import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "conflict/formula",
    "error",
    bad="## Dilution factor\n\nD = V / v\n\n## What is the dilution factor?\n\nD = V * v\n",
    good="## Dilution factor\n\nD = V / v\n",
)
def check(index: Index) -> Iterator[Problem]:
    """Two entries give one concept formulas that differ.

    Both are evaluated, so a rearrangement is no conflict. Where a pack knows the right formula, only the wrong entry
    is reported.
    """
    return problems(index, "formula")
