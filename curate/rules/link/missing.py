from collections.abc import Iterator

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.links import dead_links, dead_mentions
from curate.analysis.pairs.targets import Targets
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.rule import rule


@rule(
    "link/missing",
    "info",
    bad="## Epoch\n\nOne pass over the training set, made of [[Batch]] steps.\n",
    good="## Epoch\n\nOne pass, made of [[Batch]] steps.\n\n## Batch\n\nThe examples behind one update.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """A "see X", a wikilink or a relative link leads to no entry, file or heading.

    Vaults link to unwritten pages on purpose, so this is only a suggestion. Web addresses are never fetched.
    """
    for note in index.reported_notes:
        targets = index.derive(Targets)
        links = () if index.context.governs(note) else dead_links(note, targets)
        for target, span in (*links, *dead_mentions(note, targets)):
            yield Problem(note.at(span), Basis.TEXT, f"“{target}” does not exist", help="write it, or correct the link")
