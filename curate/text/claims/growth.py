"""Two orders of growth for the same cost, and a range for what has no bounds."""

import re
from collections.abc import Iterator

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.figures import figures, is_measure
from curate.text.claims.reading import Clash, Text

_ORDER = re.compile(
    r"\b[OΘ]\((?P<order>1|(?:n ?\*? ?)?log ?(?:n|\(n\))|n(?:\^?[23²³])?|2\^n)\)"
    r"|\b(?P<name>constant|logarithmic|linear|quadratic|cubic|exponential)[ -]time\b",
    re.IGNORECASE,
)
_NAMED = {"constant": "1", "logarithmic": "logn", "linear": "n", "quadratic": "n2", "cubic": "n3", "exponential": "2n"}
_PLAIN = str.maketrans("²³", "23", " *^()")


def orders(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`O(n)` meets `O(n^2)` only for the same case, resource and operation."""
    own = list(_orders(ours))
    others = list(_orders(theirs)) if own else []
    if {order for order, *_ in own}.isdisjoint(order for order, *_ in others):
        for _, case, span in own:
            yield from (Clash("growth", span, other) for _, other_case, other in others if case == other_case)


def _orders(text: Text) -> Iterator[tuple[str, set[str], Span]]:
    for at, span in enumerate(text.spans):
        found = list(_ORDER.finditer(text.text, *span))
        if len(found) == 1 and at not in text.conditional:
            said = [word for clause in text.all_clauses if clause.sentence == at for word in clause.words]
            if not any(word.denied for word in said) and not lexicon.pattern("claims.asides").search(text.text, *span):
                case = {word.key for word in said if word.text in lexicon.phrases("claims.costs")} - text.given
                order = (found[0]["order"] or _NAMED[found[0]["name"].lower()]).lower().translate(_PLAIN)
                yield order, case, Span(*found[0].span())


def bounds(ours: Text, theirs: Text) -> Iterator[Clash]:
    yield from (Clash("bounds", own, other) for own, other in _bounded(ours, theirs))
    yield from (Clash("bounds", own, other) for other, own in _bounded(theirs, ours))


def _bounded(text: Text, other: Text) -> Iterator[tuple[Span, Span]]:
    for span in other.spans:
        if unbounded := lexicon.expression("claims.unbounded").match(other.text, *span):
            for figure in figures(text):
                said = text.telling(word for word in figure.clause.content if not is_measure(word))
                is_plain = len(said) < 2 and figure.clause.sentence not in text.conditional
                if figure.counts == "range" and is_plain and not any(word.denied for word in figure.clause.words):
                    yield figure.span, Span(*unbounded.span())
