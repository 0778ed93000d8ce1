from collections.abc import Iterator

from curate.analysis.pairs.conflicts import problem
from curate.analysis.pairs.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "conflict/meaning",
    "warning",
    bad="## Sealed bid\n\nNo bidder sees the other offers.\n\n"
    "## What is a sealed bid?\n\nEach offer is read aloud to all the bidders.\n",
    good="## Sealed bid\n\nNo bidder sees the other offers.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """A language model judges that two entries on one subject contradict each other.

    It runs only with `--deep`, on short answers in words, and quotes the two sentences. The terms may be worded
    differently. A model can be wrong: if both entries are right, mark them as distinct in `curate review`.
    """
    if index.context.models is None:
        return
    from curate.analysis.deep.meanings import meanings

    yield from map(problem, index.derive(meanings).conflicts)
