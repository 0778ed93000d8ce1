"""Two things that have changed places."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Word, among

_CONDITIONAL = re.compile(r"\b[pP] ?\( ?(\w) ?\| ?(\w) ?\)")
_LINKS = ("claims.subtracting", "claims.dividing", "claims.conditioning")
_REACH = 3
_OVERLAP = 0.4


class _Relation(NamedTuple):
    link: str
    first: set[str]
    second: set[str]
    span: Span


def reversals(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`actual minus predicted` against `predicted minus actual`."""
    own = list(_relations(ours))
    others = list(_relations(theirs)) if own else []
    for relation, other in product(own, others):
        # A text that has the relation both ways round is describing both.
        if _is_reversed(relation, other) and not (
            any(_is_reversed(relation, each) for each in own) or any(_is_reversed(other, each) for each in others)
        ):
            yield Clash("order", relation.span, other.span)


def _is_reversed(a: _Relation, b: _Relation) -> bool:
    if a.link != b.link:
        return False
    first, second, other_first, other_second = (
        a.first - a.second,
        a.second - a.first,
        b.first - b.second,
        b.second - b.first,
    )
    return bool(first & other_second and second & other_first) and not (first & other_first or second & other_second)


def _relations(text: Text) -> Iterator[_Relation]:
    for clause in text.clauses:
        if not any(word.denied or word.text in lexicon.phrases("claims.apart") for word in clause.words):
            for link, first, second in _links(clause):
                yield _Relation(link, _keys(first), _keys(second), clause.span)
    for span in text.spans:
        for match in _CONDITIONAL.finditer(text.text, *span):
            yield _Relation("|", {match[1].lower()}, {match[2].lower()}, Span(*match.span()))


def _keys(said: list[Word]) -> set[str]:
    return set([_key(word) for word in said if word.key and not among(word, "claims.light")][:_REACH])


def _key(word: Word) -> str:
    """`from low to high` is `from lower to greater`."""
    return next((str(value) for value in word.values if value.kind == "direction"), word.key)


def _links(clause: Clause) -> Iterator[tuple[str, list[Word], list[Word]]]:
    """Each link with its two sides, which start from the link and run outwards."""
    said = [word.text for word in clause.words]
    for at, word in enumerate(clause.words[1:-1], 1):
        before, after = clause.words[:at][::-1], clause.words[at + 1 :]
        for name in _LINKS:
            if not lexicon.phrases(name).isdisjoint((word.text, f"{word.text} {said[at + 1]}")):
                yield name, before, after[1:] if said[at + 1] in ("by", "on") else after
        if word.text == "from" and any(each.startswith(("subtract", "deduct")) for each in said[:at]):
            yield "claims.subtracting", after, before
        elif word.text == "to" and "ratio" in said[:at]:
            yield "claims.dividing", before, after
        elif word.text == "into" or (word.text == "to" and _is_journey(said[:at])):
            yield "to", before, after
        elif word.text == "from" and "to" not in said and "verb" in clause.parts[:at]:
            yield "to", after, before
        elif word.text == "than":
            for degree in filter(_is_comparative, before):
                sides = [each for each in before if each is not degree], after
                # `A is less than B` is `B is more than A`.
                scale = degree.values[0]
                yield (f"than {scale.kind} {scale.scale}", *(sides[::-1] if scale.pole else sides))
        elif among(word, "claims.exceeding"):
            yield "than direction 0", before, after
        elif _is_action(word, at, clause) and word.key and not word.idle and not among(word, "claims.mutual"):
            is_passive = said[at + 1] == "by"
            if is_passive or said[at + 1] not in lexicon.phrases("claims.prepositions"):
                yield (word.key, after, before) if is_passive else (word.key, before, after)


def _is_action(word: Word, at: int, clause: Clause) -> bool:
    """In `William of Normandy defeated Harold`, the verb comes after the opening phrase."""
    is_late = word.text.endswith("ed") and "verb" not in clause.parts and bool(clause.words[at - 1].key)
    return clause.parts[at] == "verb" or is_late


def _is_journey(before: list[str]) -> bool:
    return "from" in before or not lexicon.phrases("claims.converting").isdisjoint(before)


def _is_comparative(word: Word) -> bool:
    return bool(word.values) and (word.text.endswith("er") or word.text in ("more", "less"))


def exchanges(ours: Text, theirs: Text) -> Iterator[Clash]:
    """Two clauses side by side, where the other text pairs the same four things the other way."""
    is_mirrored = len({any(word.text.startswith("receiv") for word in text.words) for text in (ours, theirs)}) > 1
    own = [] if is_mirrored else list(_contrasts(ours))
    for (a, b, both, parties, span), (c, d, other_both, other_parties, other_span) in product(
        own, _contrasts(theirs) if own else ()
    ):
        # `A sends x, B sends y` agrees with `B receives x, A receives y`.
        if both and other_both and both.isdisjoint(other_both):
            continue
        shared = (a | b) & (c | d)
        is_one_contrast = (parties == other_parties and len(parties) == 2) or len(shared) >= _OVERLAP * len(
            a | b | c | d
        )
        if a & c and a & d and b & c and b & d and is_one_contrast:
            yield Clash("roles", span, other_span)


def _contrasts(text: Text) -> Iterator[tuple[set[object], set[object], set[object], set[str], Span]]:
    """What each of two neighbouring clauses says that the other does not, what both say, and their subjects."""
    clauses = [clause for clause in text.all_clauses if clause.sentence not in text.conditional]
    with_subjects = [clause for clause in clauses if clause.playing("subject")]
    for first, second in dict.fromkeys([*pairwise(clauses), *combinations(with_subjects[:6], 2)]):
        a, b = _meanings(first), _meanings(second)
        is_caused = not lexicon.phrases("claims.causes").isdisjoint((first.words[0].text, second.words[0].text))
        if len(a - b) > 1 and len(b - a) > 1 and not is_caused and not _is_list_tail(second):
            parties = {word.key for clause in (first, second) for word in clause.playing("subject")[-1:]}
            yield a - b, b - a, a & b, parties, Span(first.span.start, second.span.end)


def _is_list_tail(clause: Clause) -> bool:
    """The end of `splits into hot and cold streams` is a bare phrase, which pairs nothing with anything."""
    return clause.words[0].text == "and" and len(clause.words) <= _REACH and set(clause.parts) == {"name"}


def _meanings(clause: Clause) -> set[object]:
    """Words for one value count as one word."""
    return {
        (meaning, word.denied)
        for word in clause.words
        if (word.key and not word.idle) or any(value.kind == "direction" for value in word.values)
        for meaning in [value for value in word.values if value.kind != "synonyms"][:2] or (word.key,)
    }
