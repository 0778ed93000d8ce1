from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.links import dead_links
from curate.analysis.pairs.targets import Targets
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.rule import GOVERNED, rule


@rule(
    "link/broken",
    "warning",
    bad=GOVERNED + "## Loan\n\nA book that a [member](#member) has taken home.\n",
    good="## Loan\n\nA book that a [member](#member) has taken home.\n\n## Member\n\nA person with a card.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """In a governed glossary, a link or a `See also` leads to no term, file or heading.

    The term may have been deleted or renamed in another file. Elsewhere this is only the suggestion `link/missing`.
    """
    for note in filter(index.context.governs, index.reported_notes):
        for target, span in dead_links(note, index.derive(Targets)):
            advice = "correct the link, or restore what it led to"
            yield Problem(note.at(span), Basis.DEMAND, f"“{target}” does not exist", help=advice)
