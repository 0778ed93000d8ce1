"""Opposite words, said of the same thing."""

from collections import defaultdict
from collections.abc import Iterator

from curate.text.claims.reading import Clash, Clause, Text, Use, Value, Word, among

_REACH = 3


def rivals(ours: Text, theirs: Text, kind: str) -> Iterator[tuple[Use, Use]]:
    """Asserted values of one scale that differ."""
    by_scale = defaultdict(list)
    for other in theirs.uses[kind]:
        by_scale[other.value.scale].append(other)
    for use in ours.uses[kind]:
        for other in by_scale[use.value.scale]:
            is_asserted = not use.word.denied and not other.word.denied
            if use.value != other.value and is_asserted and ours.given.isdisjoint({use.word.key, other.word.key}):
                yield use, other


def opposites(ours: Text, theirs: Text) -> Iterator[Clash]:
    for kind in ("opposites", "categories"):
        for use, other in rivals(ours, theirs, kind):
            if (
                _same_thing(use, ours, other, theirs)
                and not _also_says(ours, other, theirs)
                and not _also_says(theirs, use, ours)
                and not _differ_twice(use, ours, other, theirs)
            ):
                yield Clash("opposite", use.clause.span, other.clause.span)


def _same_thing(use: Use, ours: Text, other: Use, theirs: Text) -> bool:
    (before, after), (other_before, other_after) = _company(use, ours), _company(other, theirs)
    own, others = {*before, *after}, {*other_before, *other_after}
    shared = own & others
    if _strays(use, ours, theirs) or _strays(other, theirs, ours):
        return False
    if any(_is_name(a) and _is_oblique(b) and not _is_name(b) for a, b in ((use, other), (other, use))):
        return False
    if not shared:
        # With nothing else to speak of, both speak of the concept.
        return not ours.telling(_others(use)) and not theirs.telling(_others(other)) and _same_given(use, other, ours)
    if after and other_after and shared.isdisjoint(after[:2]) and shared.isdisjoint(other_after[:2]):
        return False
    is_near = not shared.isdisjoint(before[:1] + after[:1]) and not shared.isdisjoint(
        other_before[:1] + other_after[:1]
    )
    if len(shared) > 1:
        return is_near or own == others
    same_object = after[:1] == other_after[:1] != [] and not (before and other_before)
    return is_near and (same_object or own <= others or others <= own)


def _is_name(use: Use) -> bool:
    return use.word in use.clause.playing("name")


def _is_oblique(use: Use) -> bool:
    """`from slow memory` speaks of something other than the concept."""
    return use.clause.preposition(use.word) in ("from", "of", "for", "into", "against")


def _others(use: Use) -> list[Word]:
    return [word for word in use.clause.content if word is not use.word]


def _same_given(use: Use, other: Use, text: Text) -> bool:
    own, others = ({word.key for word in _others(each)} & text.given for each in (use, other))
    return own == others


def _company(use: Use, text: Text) -> tuple[list[str], list[str]]:
    before, after = use.clause.around(use.word)
    return text.telling(before)[:_REACH], text.telling(after)[:_REACH]


def _strays(use: Use, text: Text, other: Text) -> bool:
    return use.word not in use.clause.playing("subject") and text.strays(use.clause, other)


def _also_says(text: Text, use: Use, source: Text) -> bool:
    """A text that has both values beside the same word is drawing a contrast."""
    before, after = _company(use, source)
    company = {*before, *after}
    return any(
        use.value in word.values and (not company or not keys or not company.isdisjoint(keys))
        for clause in text.all_clauses
        for word in clause.words
        if word.values and not word.denied
        for keys in [text.telling(each for each in clause.content if each is not word)]
    )


def _differ_twice(use: Use, ours: Text, other: Use, theirs: Text) -> bool:
    """`left if smaller` and `right if larger` speak of different cases."""
    own, others = _values(use, ours), _values(other, theirs)
    own_scales, other_scales = ({value[:2] for value in values} for values in (own - others, others - own))
    return bool(own_scales & other_scales) or _is_negative(use.clause) != _is_negative(other.clause)


def _values(use: Use, text: Text) -> set[Value]:
    is_conditional = use.clause.sentence in text.conditional
    clauses = (
        [each for each in text.clauses if each.sentence == use.clause.sentence] if is_conditional else [use.clause]
    )
    return {value for clause in clauses for word in clause.words if word is not use.word for value in word.values}


def _is_negative(clause: Clause) -> bool:
    return any(word.denied or among(word, "claims.reversers") for word in clause.words)
