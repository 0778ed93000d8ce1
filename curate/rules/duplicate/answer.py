from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.rule import rule
from curate.rules.collection import Collection
from curate.rules.duplicate.groups import problems


@rule(
    "duplicate/answer",
    "warning",
    bad="## Why shuffle the data?\n\nSo that each batch resembles the whole training set.\n\n"
    "## What is shuffling for?\n\nSo that each batch resembles the whole training set.\n",
    good="## Why shuffle the data?\n\nSo that each batch resembles the whole training set.\n",
)
def check(collection: Collection) -> Iterator[Problem]:
    """One answer stands under two questions.

    Short answers, which many questions may share, are not reported.
    """
    return problems(collection, "answer", "“{term}” has the same answer as “{other}”", "keep the better question")
