"""The one comparison of prose, for a note against another note or against a pack."""

from curate.text.claims import categories, directions, growth, negation, numbers, opposites, origins, parties, roles
from curate.text.claims.reading import Clash, Text

_FINDERS = (
    categories.categories,
    numbers.numbers,
    growth.orders,
    growth.bounds,
    roles.reversals,
    roles.exchanges,
    parties.jobs,
    origins.authors,
    origins.places,
    directions.directions,
    opposites.opposites,
    parties.routes,
    negation.negations,
)


def clash(ours: Text, theirs: Text) -> Clash | None:
    """The surest way in which the two texts cannot both be right."""
    return next((found for finder in _FINDERS for found in finder(ours, theirs)), None)
