"""Exclusive categories, opposite words, and opposite directions."""

import math
from collections.abc import Iterator

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Value, Word
from curate.text.words import singular

Use = tuple[Value, Word, Clause]


def _uses(clauses: list[Clause], kind: str) -> list[Use]:
    return [
        (value, word, clause)
        for clause in clauses
        for word in clause.words
        for value in word.values
        if value.kind == kind
    ]


def _rivals(ours: Text, theirs: Text, kind: str) -> Iterator[tuple[Use, Use]]:
    """Asserted values of one scale that differ."""
    others = _uses(theirs.clauses, kind)
    for use in _uses(ours.clauses, kind):
        for other in others:
            differ = use[0].scale == other[0].scale and use[0].pole != other[0].pole
            if differ and not use[1].denied and not other[1].denied and not {use[1].key, other[1].key} & ours.given:
                yield use, other


def _also_says(text: Text, value: Value, beside: set[str] | None = None) -> bool:
    return any(
        other == value and not word.denied and (beside is None or beside & clause.near(word))
        for other, word, clause in _uses(text.all_clauses, value.kind)
    )


def categories(ours: Text, theirs: Text) -> Iterator[Clash]:
    for use, other in _rivals(ours, theirs, "categories"):
        described, other_described = _described(use, ours), _described(other, theirs)
        same_thing = described & other_described or (not described and not other_described)
        if same_thing and not _also_says(ours, other[0]) and not _also_says(theirs, use[0]):
            yield Clash("category", use[2].span, other[2].span)


def _described(use: Use, text: Text) -> set[str]:
    """What a category word describes; nothing where that is the concept itself."""
    _, word, clause = use
    at = clause.words.index(word)
    following = []
    for other in clause.words[at + 1 : at + 4]:
        if not other.key:
            break
        following.append(other)
    kinds = lexicon.phrases("claims.kinds")
    if any(singular(other.text) in kinds or other.key in text.given for other in following):
        return set()
    # With no noun after it, the word is said of whatever came before: `the errors are continuous`.
    subjects = [other for other in clause.words[:at] if other.key and other.key not in text.given]
    is_copula = at > 0 and clause.words[at - 1].text in ("is", "are", "be")
    return {other.key for other in following or (subjects if is_copula else [])}


def opposites(ours: Text, theirs: Text) -> Iterator[Clash]:
    for (value, word, clause), (rival, other, other_clause) in _rivals(ours, theirs, "opposites"):
        beside = (clause.near(word) & other_clause.near(other)) - {word.key, other.key}
        if beside - ours.given and not _also_says(ours, rival, beside) and not _also_says(theirs, value, beside):
            yield Clash("opposite", clause.span, other_clause.span)


def directions(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`rises when rates fall` agrees with `falls when rates rise`: only the product of the signs counts."""
    our_trends, their_trends = _trends(ours), _trends(theirs)
    for trend in our_trends:
        matching = [other for other in their_trends if _same_quantities(trend, other, ours.given)]
        for other in matching if all(_sign(other) != _sign(trend) for other in matching) else ():
            if all(_sign(own) != _sign(other) for own in our_trends if _same_quantities(own, other, ours.given)):
                yield Clash("direction", _span(trend), _span(other))


def _trends(text: Text) -> list[list[Use]]:
    by_sentence: dict[int, list[Use]] = {}
    for use in _uses(text.clauses, "direction"):
        trend = by_sentence.setdefault(use[2].sentence, [])
        # `grows larger` is one change.
        if not (trend and trend[-1][0] == use[0] and use[1].start - trend[-1][1].end < 3):
            trend.append(use)
    return [trend for trend in by_sentence.values() if len(trend) < 3 and not any(word.denied for _, word, _ in trend)]


def _same_quantities(trend: list[Use], other: list[Use], given: set[str]) -> bool:
    def shared(a: Use, b: Use) -> set[str]:
        return a[2].near(a[1], 1) & b[2].near(b[1], 1)

    if len(trend) != len(other):
        return False
    if len(trend) == 1:
        return bool(shared(trend[0], other[0]) - given)
    return any(shared(trend[0], first) and shared(trend[1], second) for first, second in (other, other[::-1]))


def _sign(trend: list[Use]) -> int:
    return math.prod(-1 if value.pole else 1 for value, _, _ in trend)


def _span(trend: list[Use]) -> Span:
    return Span(trend[0][2].span.start, trend[-1][2].span.end)
