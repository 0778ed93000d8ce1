from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.terms_used import terms_used
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.rule import GOVERNED, rule


@rule(
    "stub/circular",
    "warning",
    bad=GOVERNED + "## Loan\n\nWhat a borrower has.\n\n## Borrower\n\nA person who has a loan.\n",
    good="## Loan\n\nA book that a member has taken home.\n\n## Borrower\n\nA person who has a loan.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """In a governed glossary, a term is defined by itself, or by others that are defined by it.

    A definition rests on another term if its first sentence opens with that term, or says at most three words besides
    terms. A phrase that a comma sets off at its start or end does not count. It rests on its own term only if that is
    all that it says. It also rests on the other terms of its formula.
    """
    for first, *others in index.derive(terms_used).circles(index.reported_notes):
        way = " → ".join(note.term for note in (first, *others, first))
        related = tuple(note.at_term("in the circle") for note in others)
        advice = "define one of them without the others" if others else "define it in other words"
        yield Problem(first.at_term(), Basis.TEXT, f"“{first.term}” is defined in a circle", (way,), advice, related)
