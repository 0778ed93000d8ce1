from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.repeats import problems
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "duplicate/near",
    "warning",
    bad="## Epoch\n\nOne pass over the training set.\n\n## Epochs\n\nOne full pass over the training set!\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """One concept has two entries in nearly the same words.

    One is usually an edited copy of the other.
    """
    return problems(index, "near", "“{term}” is a near copy", "keep the better one")
