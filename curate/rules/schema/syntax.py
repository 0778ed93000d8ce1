from collections.abc import Iterator

from curate.model.entry import Document
from curate.model.finding import Place, Problem
from curate.model.rule import rule


@rule(
    "schema/syntax",
    "warning",
    bad="---\ntitle: Epochs: a primer\n---\n## Epoch\n\nOne pass over the training set.\n",
    good="---\ntitle: 'Epochs: a primer'\n---\n## Epoch\n\nOne pass over the training set.\n",
)
def check(document: Document) -> Iterator[Problem]:
    """A part of a file is not written as its format requires.

    Examples are front matter that is not valid YAML, a code fence that is never closed, and the markers of a merge
    conflict. The app that shows the notes may hide or garble that part. The rest of the file is still checked.
    """
    for span, message, help, basis in document.slips:
        yield Problem(Place(document.path, -1, span), basis, message, help=help)
