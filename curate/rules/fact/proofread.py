from collections.abc import Iterator

from curate.analysis.claims import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "fact/proofread",
    "warning",
    bad="## Capital of Australia?\n\nSydney\n",
    good="## Capital of Australia?\n\nCanberra\n",
)
def check(index: Index) -> Iterator[Problem]:
    """The model that proofread the entry found a false statement in it.

    It comes from the record that `curate proofread` writes, and is a suggestion if the model is not sure.
    """
    return problems(index, "fact")
