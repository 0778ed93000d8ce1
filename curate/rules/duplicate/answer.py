from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.repeats import problems
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "duplicate/answer",
    "warning",
    bad="## Why shuffle the data?\n\nSo that each batch resembles the whole training set.\n\n"
    "## What is shuffling for?\n\nSo that each batch resembles the whole training set.\n",
    good="## Why shuffle the data?\n\nSo that each batch resembles the whole training set.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """One answer stands under two questions.

    Short answers, which many questions may share, are not reported.
    """
    return problems(index, "answer", "“{term}” has the same answer as “{other}”", "keep the better question")
