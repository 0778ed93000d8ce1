from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.rule import rule
from curate.rules.collection import Collection
from curate.rules.link.targets import Targets


@rule(
    "stub/dead-end",
    "warning",
    bad="## Step size\n\nSee learning rate.\n",
    good="## Eta\n\nSee learning rate.\n\n## Learning rate\n\nThe factor that scales each gradient step.\n",
)
def check(collection: Collection) -> Iterator[Problem]:
    """An answer is only "see X", and X has no entry.

    A cross-reference to a written entry is fine.
    """
    for note in collection.notes:
        if (target := note.keys.refers_to) and not collection.derive(Targets).has_entry(target):
            yield Problem(
                note.in_body(),
                f"“{note.term}” only refers to “{target}”, which has no entry",
                help="write either entry",
            )
