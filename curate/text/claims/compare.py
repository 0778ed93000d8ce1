"""The one comparison of prose, for a note against another note or against a pack."""

from curate.text.claims import categories, directions, negation, numbers, opposites, origins, roles
from curate.text.claims.reading import Clash, Text

_FINDERS = (
    categories.categories,
    numbers.numbers,
    roles.reversals,
    roles.exchanges,
    origins.authors,
    origins.places,
    directions.directions,
    opposites.opposites,
    negation.negations,
)


def clash(ours: Text, theirs: Text) -> Clash | None:
    """The surest way in which the two texts cannot both be right."""
    return next((found for finder in _FINDERS for found in finder(ours, theirs)), None)
