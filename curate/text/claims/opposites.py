"""Opposite words, said of the same thing."""

from collections import defaultdict
from collections.abc import Iterator

from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Use, Value, among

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
    if _is_apart(use, ours, other, theirs) or _is_apart(other, theirs, use, ours):
        return False
    (before, after), (other_before, other_after) = _company(use, ours), _company(other, theirs)
    own, others = {*before, *after}, {*other_before, *other_after}
    shared = own & others
    if not shared:
        return _of_the_concept(use, other, ours)
    if after and other_after and shared.isdisjoint(after[:2]) and shared.isdisjoint(other_after[:2]):
        return False
    is_near = all(shared.intersection(each) for each in (before[:1] + after[:1], other_before[:1] + other_after[:1]))
    if len(shared) > 1:
        return is_near or own == others
    same_object = after[:1] == other_after[:1] != [] and not (before and other_before)
    return is_near and (same_object or own <= others or others <= own)


def _is_apart(use: Use, ours: Text, other: Use, theirs: Text) -> bool:
    """Signs that a word is said of something else than its rival is."""
    if use.word not in use.clause.playing("subject") and ours.strays(use.clause, theirs):
        return True
    if use.clause.is_condition and use.clause.sentence in ours.conditional and not other.clause.is_condition:
        return True
    # What can happen is no rival of what happens under a condition.
    if use.clause.sentence in ours.conditional and any(word.text == "can" for word in other.clause.words):
        return True
    # `the client sends` agrees with `the server receives`.
    actor, other_actor = _actor(use), _actor(other)
    if actor and other_actor and actor.isdisjoint(other_actor) and (actor | other_actor) <= ours.given | ours.keys:
        return True
    if _is_name(other) and _is_oblique(use) and not _is_name(use):
        return True
    if use.value.kind == "categories" and (_frame(use) != _frame(other) or not all(_frame(use))):
        return True
    if _is_oblique(use) and _is_oblique(other):
        # `zero for points outside` and `linear for points inside` are two cases.
        heads = ours.telling(use.clause.content)[:1], theirs.telling(other.clause.content)[:1]
        if heads[0] != heads[1] and use.clause.preposition(use.word) == "for":
            return True
    own, others = _objects(use, ours), _objects(other, theirs)
    return any(own[link].isdisjoint(others[link]) for link in own.keys() & others.keys())


def _actor(use: Use) -> set[str]:
    is_verb = use.word in use.clause.playing("verb")
    return {word.key for word in use.clause.playing("subject") if is_verb and not word.idle}


def _frame(use: Use) -> list[str]:
    """The verb and the noun: `takes an analog signal` is no rival of `gives a digital signal`."""
    return [word.key for word in use.clause.playing("verb") + use.clause.around(use.word)[1][:1]]


def _objects(use: Use, text: Text) -> dict[str, set[str]]:
    """What follows each preposition: `to the lungs` and `to the body` are different errands."""
    found, link = defaultdict(set), ""
    for word in use.clause.around(use.word)[1]:
        if word.text in lexicon.phrases("claims.prepositions"):
            link = word.text
        elif link not in ("", "of") and text.telling([word]):
            found[link].add(word.key)
    return found


def _of_the_concept(use: Use, other: Use, text: Text) -> bool:
    """Both name the concept, as `a maximum price` does a price ceiling, or have nothing else to speak of."""
    noun, other_noun = ([word.key for word in each.clause.around(each.word)[1][:1]] for each in (use, other))
    if noun and noun == other_noun and noun[0] in text.given and _is_name(use) and _is_name(other):
        return True
    own, others = (
        {word.key for word in each.clause.content if word is not each.word and (not word.idle or word.text.isdigit())}
        for each in (use, other)
    )
    return own == others and own <= text.given


def _is_name(use: Use) -> bool:
    return use.word in use.clause.playing("name")


def _is_oblique(use: Use) -> bool:
    """`from slow memory` speaks of something other than the concept."""
    return use.clause.preposition(use.word) in lexicon.phrases("claims.oblique")


def _company(use: Use, text: Text) -> tuple[list[str], list[str]]:
    before, after = use.clause.around(use.word)
    names = [] if _is_name(use) else use.clause.playing("name")[:-1]
    ahead = text.telling(after) or ([] if text.telling(before) else _case(use.clause, text))
    return text.telling(word for word in before if word not in names)[:_REACH], ahead[:_REACH]


def _case(main: Clause, text: Text) -> list[str]:
    """In `highest when the coin is fair`, the condition is all that the word goes with."""
    conditions = [clause for clause in text.all_clauses if clause.is_condition and clause.sentence == main.sentence]
    return [key for clause in conditions if clause is not main for key in text.telling(clause.content)]


def _also_says(text: Text, use: Use, source: Text) -> bool:
    """A text that has both values beside the same word is drawing a contrast."""
    before, after = _company(use, source)
    company = {*before, *after}
    return any(
        use.value in word.values and (not company or not keys or not company.isdisjoint(keys))
        for clause in text.all_clauses
        for word in clause.words
        if word.values and not word.denied
        for keys in [text.telling(each for each in clause.content if each is not word) or _case(clause, text)]
    )


def _differ_twice(use: Use, ours: Text, other: Use, theirs: Text) -> bool:
    """`left if smaller` and `right if larger` speak of different cases."""
    own, others = _values(use, ours), _values(other, theirs)
    own_scales, other_scales = ({value[:2] for value in values} for values in (own - others, others - own))
    return bool(own_scales & other_scales) or _is_negative(use.clause) != _is_negative(other.clause)


def _values(use: Use, text: Text) -> set[Value]:
    clauses = [clause for clause in text.clauses if clause is use.clause or _qualifies(clause, use.clause)]
    return {value for clause in clauses for word in clause.words if word is not use.word for value in word.values}


def _qualifies(clause: Clause, main: Clause) -> bool:
    is_case = clause.is_condition or main.is_condition or clause.words[0].text == "where"
    return clause.sentence == main.sentence and is_case


def _is_negative(clause: Clause) -> bool:
    return any(word.denied or among(word, "claims.reversers") for word in clause.words)
