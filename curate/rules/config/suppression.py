from collections.abc import Iterator

from curate.model.basis import Basis
from curate.model.finding import Place, Problem
from curate.model.rule import rule


@rule(
    "config/suppression",
    "warning",
    bad="## Epoch\n\nOne pass over the training set. <!-- curate: ignore stub -->\n",
    good="## Epoch\n\ntbd <!-- curate: ignore stub -->\n",
)
def check(place: Place, selector: str, fault: str) -> Iterator[Problem]:
    """A suppression hides nothing, or names a rule that does not exist.

    Left in place, it would hide the next real fault of its entry.
    """
    unused = f"this suppression of {selector or 'every rule'} hides nothing"
    yield Problem(place, Basis.TEXT, fault or unused, help="correct it" if fault else "remove it")
