from collections.abc import Iterator

from curate.analysis.house import house_stubs
from curate.analysis.index import Index
from curate.analysis.stubs import WRITE_IT
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "stub/house",
    "error",
    bad="".join(f"## {term}\n\nVolunteers are wanted for this page.\n\n" for term in ("Epoch", "Recall", "Dropout"))[
        :-1
    ],
    good="".join(f"## Is {number} prime?\n\nYes, it is prime.\n\n" for number in (3, 5, 7))[:-1],
)
def check(index: Index) -> Iterator[Problem]:
    """An answer is the collection's own placeholder.

    One short text under many unrelated terms is not an answer to any of them. It needs no config.
    """
    for note, count in index.derive(house_stubs):
        evidence = (f"the same words stand under {count} terms",)
        yield Problem(note.in_body(), f"“{note.term}” has only the collection's placeholder", evidence, WRITE_IT)
