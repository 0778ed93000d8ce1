"""The one comparison of prose, for a note against another note or against a pack."""

from curate.text.claims import negation, numbers, opposites, roles
from curate.text.claims.reading import Clash, Text

_FINDERS = (
    opposites.categories,
    numbers.numbers,
    roles.reversals,
    roles.exchanges,
    roles.authors,
    opposites.directions,
    opposites.opposites,
    negation.negations,
)


def clash(ours: Text, theirs: Text) -> Clash | None:
    """The surest way in which the two texts cannot both be right."""
    return next((found for finder in _FINDERS for found in finder(ours, theirs)), None)
