from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.repeats import problems
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "duplicate/concept",
    "warning",
    bad="## Epoch\n\nOne pass over the training set.\n\n"
    "## What is an epoch?\n\nA full sweep through all the training examples.\n",
    good="## Epoch\n\nOne pass over the training set.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """One concept has two entries.

    Terms are compared without regard to case, plurals, hyphens, typing slips, question wording, acronyms or
    aliases. Two senses of a word, and translations, stay apart. In decks and glossaries it is always reported,
    across files and titles.
    """
    return problems(
        index, "concept", "“{term}” is entered twice", "merge the entries, or add a qualifier if the senses differ"
    )
