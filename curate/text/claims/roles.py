"""Two things that have changed places."""

import re
from collections.abc import Iterator
from itertools import combinations

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text
from curate.text.words import content, stem

_MOST_PARTIES = 12
_FROM_TO = re.compile(
    r"\b(?:from|converts?|turns?|maps?|transforms?|translates?) ([^,.;:()]{2,40}?) (?:to|into) ([^,.;:()]{2,40})",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(r"\b[pP] ?\( ?(\w) ?\| ?(\w) ?\)")
_AUTHOR = re.compile(r"\b(\w+(?:ed|en|de)) by ((?:[A-Z][\w.'-]+ ?)+)")

Ordered = tuple[str, set[str], set[str], Span]


def reversals(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`actual minus predicted` against `predicted minus actual`."""
    own, others = list(_ordered(ours)), list(_ordered(theirs))
    for link, first, second, span in own:
        rivals = [other for other in others if other[0] == link]
        for _, other_first, other_second, other_span in rivals:
            crossed = (first - second) & (other_second - other_first) and (second - first) & (
                other_first - other_second
            )
            both_ways = (
                any(a - b == first - second for _, a, b, _ in rivals) or sum(each[0] == link for each in own) > 1
            )
            if crossed and not both_ways and (link != "to" or first | second == other_first | other_second):
                yield Clash("order", span, other_span)


def _ordered(text: Text) -> Iterator[Ordered]:
    def keys(phrase: str) -> list[str]:
        return [stem(word) for word in content(phrase)]

    for clause in text.clauses:
        phrase = text.text[slice(*clause.span)]
        if link := lexicon.pattern("claims.ordered").search(phrase):
            yield (
                link[0].lower(),
                set(keys(phrase[: link.start()])[-2:]),
                set(keys(phrase[link.end() :])[:2]),
                clause.span,
            )
        elif journey := _FROM_TO.search(phrase):
            yield "to", set(keys(journey[1])), set(keys(journey[2])[:3]), clause.span
    for span in text.spans:
        for match in _CONDITIONAL.finditer(text.text, *span):
            yield "|", {match[1].lower()}, {match[2].lower()}, Span(*match.span())


def exchanges(ours: Text, theirs: Text) -> Iterator[Clash]:
    """Each text says of one party what the other text says of the other party."""
    own, others = _parties(ours), _parties(theirs)
    shared = [key for key in own if key in others][:_MOST_PARTIES]
    for first, second in combinations(shared, 2):
        a, b, other_a, other_b = (
            _said(side[key], {first, second}) for side in (own, others) for key in (first, second)
        )
        straight = (a - b) & (other_a - other_b) | (b - a) & (other_b - other_a)
        crossed = [(a - b) & (other_b - other_a), (b - a) & (other_a - other_b)]
        if not straight and all(crossed) and own[first] is not own[second] and others[first] is not others[second]:
            yield Clash("roles", own[first].span, others[first].span)


def _parties(text: Text) -> dict[str, Clause]:
    """The word that each clause is about: its agent after `by`, or else its first."""
    found: dict[str, Clause] = {}
    for clause in text.all_clauses:
        words = clause.content
        agent = words[-1:] if any(word.text == "by" for word in clause.words[-3:]) else []
        opening = [word for word in words[:3] if word.key in text.given][-1:] or words[:1]
        for word in (agent or opening) if len(words) > 1 else ():
            found.setdefault(word.key, clause)
    return found


def _said(clause: Clause, parties: set[str]) -> set[object]:
    said: set[object] = set()
    for word in clause.words:
        meanings = [value for value in word.values if value.kind != "direction"] or [word.key][: bool(word.key)]
        said |= {(meaning, word.denied) for meaning in meanings if word.key not in parties}
    return said


def authors(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`written by A` against `written by B`."""
    own, others = ([m for span in text.spans for m in _AUTHOR.finditer(text.text, *span)] for text in (ours, theirs))
    making = lexicon.phrases("claims.making")
    for match in own[:1]:
        for other in others[:1]:
            same_deed = match[1].lower() in making and other[1].lower() in making
            mentioned = set(content(match[2])) & set(content(theirs.text)) or set(content(other[2])) & set(
                content(ours.text)
            )
            if same_deed and not mentioned:
                yield Clash("author", Span(*match.span()), Span(*other.span()))
