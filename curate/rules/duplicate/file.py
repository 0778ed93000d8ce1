from collections.abc import Iterator

from curate.analysis.duplicates import problems
from curate.analysis.index import Index
from curate.model.finding import Problem
from curate.model.rule import rule

_DECK = "".join(f"**{number} squared**: {number * number}\n" for number in range(2, 10))


@rule(
    "duplicate/file",
    "warning",
    bad=f"<!-- a.md -->\n{_DECK}\n<!-- b.md -->\n{_DECK}",
    good=_DECK,
)
def check(index: Index) -> Iterator[Problem]:
    """Two files hold the same deck.

    It is reported once, and not card by card.
    """
    return problems(
        index,
        "file",
        "this file repeats {size} entries of {path}",
        "keep one file, or exclude the other in the config",
    )
