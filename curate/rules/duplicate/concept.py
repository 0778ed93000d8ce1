from collections.abc import Iterator

from curate.model.finding import Problem
from curate.model.rule import rule
from curate.rules.collection import Collection
from curate.rules.duplicate.groups import problems


@rule(
    "duplicate/concept",
    "warning",
    bad="## Epoch\n\nOne pass over the training set.\n\n"
    "## What is an epoch?\n\nA full sweep through all the training examples.\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(collection: Collection) -> Iterator[Problem]:
    """One concept has two entries.

    Terms are compared without regard to case, plurals, hyphens, typing slips, question wording, acronyms or
    aliases. Two senses of a word, and translations, stay apart.
    """
    return problems(
        collection, "concept", "“{term}” is entered twice", "merge the entries, or add a qualifier if the senses differ"
    )
