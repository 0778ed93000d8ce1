from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.repeats import problems
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "duplicate/exact",
    "error",
    bad="## Epoch\n\nOne pass over the training set.\n\n## Epoch\n\nOne pass over the training set.\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """An entry is there twice, with the same term and the same text.

    Copies are reviewed twice, and drift apart when only one is corrected.
    """
    return problems(index, "exact", "“{term}” is an exact copy", "delete this copy")
