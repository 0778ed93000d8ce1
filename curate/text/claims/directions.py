"""One text has a quantity go up where the other has it go down."""

import math
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Use, Word, key_of, values_of


class _Change(NamedTuple):
    """An empty `quantity` is the concept itself. `setting` is what else the clause goes on to say."""

    sign: int
    scale: int
    quantity: set[str]
    setting: set[str]
    word: Word
    clause: Clause


# One change, or a cause and then its effect.
_Trend = list[_Change]


def directions(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`rises when rates fall` agrees with `falls when rates rise`: only the product of the signs counts."""
    if not (ours.uses["direction"] and theirs.uses["direction"]):
        return
    own, others = list(_trends(ours)), list(_trends(theirs))
    own, others = own + _halves(own, ours, others), others + _halves(others, theirs, own)
    for trend in own:
        matching = [other for other in others if _comparable(trend, ours, other, theirs)]
        for other in matching if all(_sign(other) != _sign(trend) for other in matching) else ():
            if all(_sign(each) != _sign(other) for each in own if _comparable(each, ours, other, theirs)):
                yield Clash("direction", _span(trend), _span(other))


def _halves(trends: list[_Trend], text: Text, rivals: list[_Trend]) -> list[_Trend]:
    """`widens vessels, so pressure falls` claims both changes outright, unless both texts are only stating a law."""
    if any(len(trend) == 2 for trend in rivals):
        return []
    return [
        [change]
        for trend in trends
        if len(trend) == 2 and trend[0].clause.sentence not in text.conditional and _is_outcome(trend[1])
        for change in trend
        if not _is_static(trend[0])
    ]


def _is_outcome(change: _Change) -> bool:
    before, _ = change.clause.around(change.word)
    return change.clause.words[0].text in lexicon.phrases("claims.effects") or [word.text for word in before[:1]] == [
        "to"
    ]


def _trends(text: Text) -> Iterator[_Trend]:
    for sentence, group in groupby(text.uses["direction"], lambda use: use.clause.sentence):
        changes = list(_changes(list(group), text))
        is_opposed = lexicon.pattern("claims.opposing").search(text.text, *text.spans[sentence])
        if is_opposed or any(change.word.denied for change in changes):
            continue
        if (
            len(changes) == 3
            and changes[2].clause.words[0].text == "and"
            and changes[2].word in changes[2].clause.words[:2]
        ):
            # `more depth lowers bias and raises variance` gives one cause two effects.
            linked = _linked(*changes[:2])
            if linked and linked[0] is changes[0]:
                yield from (linked, [changes[0], changes[2]])
                continue
        if lexicon.pattern("claims.trading").search(text.text, *text.spans[sentence]):
            yield from ([change._replace(setting=set())] for change in changes[:1] if sentence not in text.conditional)
        elif len(changes) == 2 and (linked := _linked(*changes)):
            yield linked
        elif len(changes) == 1 and (driver := _driver(changes[0], text)):
            yield [driver, changes[0]]
        elif sentence not in text.conditional and len({change.clause for change in changes}) == len(changes):
            yield from ([change] for change in changes if not _is_cause(change))


def _changes(uses: list[Use], text: Text) -> Iterator[_Change]:
    previous = None
    for use in uses:
        value, word, clause = use
        before, after = clause.around(word)
        # `grows larger` is one change, `for small errors` is none, and `up` counts only where it ends a clause.
        is_echo = previous is not None and before[:1] == [previous.word] and previous.value.pole == value.pole
        is_case = word.text in lexicon.phrases("claims.static") and before[:1] and before[0].text in ("for", "on")
        if not is_echo and not is_case and not (word.text in ("up", "down") and after):
            is_proportion = word.text in lexicon.phrases("claims.proportions")
            is_predicate = (
                word.text.endswith("er") and before[:1] and before[0].text in lexicon.phrases("claims.becoming")
            )
            looks_ahead = _has_object(word, after) and not is_proportion and not is_predicate
            quantity = _phrase(after if looks_ahead else before, text)
            setting = set(text.telling(takewhile(lambda each: not _is_direction(each), after))) - quantity
            yield _Change(-1 if value.pole else 1, value.scale, quantity, setting, word, clause)
        previous = use


def _is_direction(word: Word) -> bool:
    return any(value.kind == "direction" for value in word.values)


def _has_object(word: Word, after: list[Word]) -> bool:
    if not after or after[0].text == "going" or after[0].text in lexicon.phrases("claims.auxiliaries"):
        return False
    is_noun = after[0].text in ("in", "of") and not word.text.endswith(("s", "er", "ly"))
    return is_noun or after[0].text not in lexicon.phrases("claims.prepositions")


def _phrase(said: list[Word], text: Text) -> set[str]:
    """The nearest run of words that names something."""
    found: list[Word] = []
    for word in said:
        is_named = bool(word.key) and (not word.idle or word.key in text.given)
        if _is_direction(word) or (found and not is_named) or len(found) == 2 or word.text == "it":
            break
        found += [word] * is_named
    return set(text.telling(found))


def _is_cause(change: _Change) -> bool:
    return change.clause.words[0].text in lexicon.phrases("claims.causes")


def _linked(first: _Change, second: _Change) -> _Trend:
    """Nothing where the changes are merely listed, as in `lowers variance and raises bias`."""
    if _is_cause(second) or (first.clause is second.clause and second.clause.preposition(second.word) == "with"):
        return [second, first]
    is_paired = all(
        each.clause.words[0].text == "the" and each.clause.words[1:2] == [each.word] for each in (first, second)
    )
    follows = second.clause.words[0].text in lexicon.phrases("claims.effects")
    return [first, second] if first.clause is second.clause or _is_cause(first) or is_paired or follows else []


def _driver(change: _Change, text: Text) -> _Change | None:
    """The rise that goes unsaid in `falls with altitude` and `proportional to mass`."""
    _, after = change.clause.around(change.word)
    if change.word.text in lexicon.phrases("claims.proportions") or (after and after[0].text == "with"):
        return change._replace(sign=1, scale=0, quantity=_phrase(after, text), setting=set())
    return None


def _comparable(trend: _Trend, ours: Text, other: _Trend, theirs: Text) -> bool:
    if len(trend) != len(other) or not all(map(_same_quantity, trend, other)):
        return False
    a, b = trend[-1], other[-1]
    if _than(a) != _than(b):
        return False
    if len(trend) == 2:
        return bool(trend[0].quantity or a.quantity) or a.scale == b.scale != 0
    if _is_static(a) != _is_static(b) or _has_own_subject(a, ours, b) or _has_own_subject(b, theirs, a):
        return False
    if not a.quantity:
        return bool(a.setting & b.setting) and (a.setting <= b.setting or b.setting <= a.setting)
    own, others = a.setting - b.quantity, b.setting - a.quantity
    if _is_static(a):
        # `joins small molecules` and `splits large molecules` pick out different things.
        return own == others and ours.telling(a.clause.playing("verb")) == theirs.telling(b.clause.playing("verb"))
    return own <= others or others <= own or _is_same_case(a, b)


def _is_same_case(a: _Change, b: _Change) -> bool:
    """Two settings are two cases when one preposition opens both, as in `for buyers` and `for sellers`."""
    own, others = (
        {each.clause.preposition(word) for word in each.clause.content if word.key in each.setting - each.quantity}
        for each in (a, b)
    )
    return a.quantity == b.quantity and a.scale == b.scale != 0 and own.isdisjoint(others)


def _same_quantity(a: _Change, b: _Change) -> bool:
    if a.scale and b.scale and a.scale != b.scale:
        return False
    if _measures(a, b) or _measures(b, a):
        return True
    if not a.quantity and _named(a) and _named(b) and _named(a).isdisjoint(_named(b)):
        return False
    is_covered = a.quantity <= b.quantity | b.setting and b.quantity <= a.quantity | a.setting
    is_covered |= a.quantity < b.quantity or b.quantity < a.quantity
    return a.quantity == b.quantity or (is_covered and bool(a.quantity & b.quantity))


def _measures(change: _Change, other: _Change) -> bool:
    """`a longer wire` has more `length`."""
    pairs = (pair.split() for pair in lexicon.phrases("claims.dimensions"))
    return not other.scale and any(
        key_of(noun) in other.quantity | {word.key for word in other.clause.playing("subject")}
        and any(value[:2] == ("direction", change.scale) for value in values_of(degree))
        for degree, noun in pairs
    )


def _named(change: _Change) -> set[str]:
    """A subject such as `supply and demand` has parts that may move apart."""
    _, after = change.clause.around(change.word)
    is_object = _has_object(change.word, after) and change.word.text not in lexicon.phrases("claims.proportions")
    return {word.key for word in after[:2] if word.key and not word.idle} - change.setting if is_object else set()


def _is_static(change: _Change) -> bool:
    return change.word.text in lexicon.phrases("claims.static")


def _has_own_subject(change: _Change, text: Text, other: _Change) -> bool:
    subject = set(text.telling(word for word in change.clause.playing("subject") if word is not change.word))
    return bool(subject - change.quantity - {word.key for word in other.clause.content})


def _than(change: _Change) -> list[str]:
    _, after = change.clause.around(change.word)
    at = next((at for at, word in enumerate(after) if word.text == "than"), len(after))
    return [word.key for word in after[at:] if word.key][:1]


def _sign(trend: _Trend) -> int:
    return math.prod(change.sign for change in trend)


def _span(trend: _Trend) -> Span:
    return Span(min(change.clause.span.start for change in trend), max(change.clause.span.end for change in trend))
