from collections.abc import Iterator

from curate.analysis.pairs.conflicts import problems
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "conflict/acronym",
    "warning",
    bad="## DNS\n\nDomain name system: it finds addresses.\n\n"
    "## What is DNS?\n\nDomain number service, which finds addresses.\n",
    good="## DNS\n\nDomain name system: it finds addresses.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """Two entries spell one acronym out differently.

    The same letters in two subjects are no conflict.
    """
    return problems(index, "acronym")
