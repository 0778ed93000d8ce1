from collections.abc import Iterator

from curate.analysis.claims import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "conflict/proofread",
    "warning",
    bad="## Sealed bid\n\nNo bidder sees the other offers.\n\n"
    "## Blind auction\n\nIts sealed bids are read aloud first.\n",
    good="## Sealed bid\n\nNo bidder sees the other offers.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """The model that proofread two entries found that they cannot both be right.

    It comes from the record that `curate proofread` writes, and is a suggestion if the model is not sure. If the
    model gives a correction, only that entry is at fault.
    """
    return problems(index, "conflict")
