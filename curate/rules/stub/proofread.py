from collections.abc import Iterator

from curate.analysis.claims import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "stub/proofread",
    "warning",
    bad="## Why is the sea salty?\n\nThere are several reasons for this.\n",
    good="## Why is the sea salty?\n\nRivers bring it salts from rocks, and only the water evaporates.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """The model that proofread the entry found that it does not answer its question.

    It comes from the record that `curate proofread` writes, and is a suggestion if the model is not sure.
    """
    return problems(index, "stub")
