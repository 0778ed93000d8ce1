from collections.abc import Iterator

from curate.analysis.claims import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "formula/proofread",
    "error",
    bad="## Rod\n\nA rod of length $L$ turns about one end, so $I = M L^2 / 12$.\n",
    good="## Rod\n\nA rod of length $L$ turns about one end, so $I = M L^2 / 3$.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """The model that proofread the entry found a mistake in its maths.

    It comes from the record that `curate proofread` writes. It is an error only if the model is sure, and curate
    refutes the formula and verifies the correction. Otherwise it is a warning, or a suggestion if the model is not
    sure or curate disagrees.
    """
    return problems(index, "formula")
