from collections.abc import Iterator

from curate.analysis.entry.answer import WRITE_IT
from curate.analysis.pairs.fillers import fillers
from curate.analysis.pairs.index import Index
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

    One short text under many unrelated terms is not an answer to any of them, even with each term put in. It needs no
    config.
    """
    for notes, basis in index.derive(fillers):
        evidence = (f"the same words stand under {len({note.key for note in notes})} terms",)
        for note in notes:
            message = f"“{note.term}” has only the collection's placeholder"
            yield Problem(note.in_body(), basis, message, evidence, WRITE_IT)
