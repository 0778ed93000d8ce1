from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.targets import Targets
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "stub/dead-end",
    "warning",
    bad="## Step size\n\nSee learning rate.\n",
    good="## Eta\n\nSee learning rate.\n\n## Learning rate\n\nThe factor that scales each gradient step.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """An answer is only "see X", and X has no entry.

    A cross-reference to a written entry is fine.
    """
    for note in index.notes:
        if (
            (target := note.keys.refers_to)
            and note.entry.kind != "section"
            and not index.derive(Targets).has_entry(target)
        ):
            yield Problem(
                note.in_body(),
                note.basis,
                f"“{note.term}” only refers to “{target}”, which has no entry",
                help="write either entry",
            )
