from collections.abc import Iterator

from curate.analysis.claims import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "duplicate/proofread",
    "warning",
    bad="## High blood pressure\n\nBlood presses too hard on the artery walls.\n\n"
    "## Hypertension\n\nThe pressure in the arteries is too high.\n",
    good="## Hypertension\n\nThe pressure in the arteries is too high.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """The model that proofread two entries found that they teach the same thing.

    It comes from the record that `curate proofread` writes, and is a suggestion if the model is not sure.
    """
    return problems(index, "duplicate")
