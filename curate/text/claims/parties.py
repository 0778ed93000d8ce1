"""Two parties that have traded their jobs, or a cargo that travels the other way."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, takewhile

from curate.model.passage import Span
from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Word, among

_MAX_PARTIES = 4


def jobs(ours: Text, theirs: Text) -> Iterator[Clash]:
    """What one text says of the first party, the other says of the second, and nothing is said of the same one."""
    own, others = _by_party(ours), _by_party(theirs)
    for first, second in combinations(sorted(own.keys() & others.keys())[:_MAX_PARTIES], 2):
        a, b, c, d = (_said(by[party]) - {first, second} for by in (own, others) for party in (first, second))
        a, b, c, d = a - b, b - a, c - d, d - c
        sides = own[first] + own[second], others[first] + others[second]
        # `A sends x` agrees with `B receives x`.
        receives = [any(among(word, "claims.receiving") for each in side for word in each.words) for side in sides]
        if a & d and b & c and not (a & c or b & d) and receives[0] == receives[1]:
            yield Clash("roles", _span(sides[0]), _span(sides[1]))


def _by_party(text: Text) -> dict[str, list[Clause]]:
    """Each clause under the one who acts in it."""
    found = defaultdict(list)
    for clause in text.all_clauses:
        agents = [word for word in clause.content if clause.preposition(word) == "by"][:1]
        named = [word for word in clause.content if word.key in text.given]
        party = named if len(named) == 1 else agents or clause.playing("subject")[-1:]
        if party and clause.sentence not in text.conditional and not any(word.denied for word in clause.words):
            found[party[0].key].append(clause)
    return found


def _said(clauses: list[Clause]) -> set[object]:
    return {
        meaning
        for clause in clauses
        for word in clause.content
        if not word.idle
        for meaning in (word.key, *word.values)
    }


def _span(clauses: list[Clause]) -> Span:
    return Span(min(clause.span.start for clause in clauses), max(clause.span.end for clause in clauses))


def routes(ours: Text, theirs: Text) -> Iterator[Clash]:
    """`carries blood to the heart` against `takes blood from the heart`."""
    own = _routes(ours)
    others = _routes(theirs) if own else {}
    for (cargo, link, end), span in own.items():
        back = (cargo, "from" if link == "to" else "to", end)
        if back in others and back not in own and (cargo, link, end) not in others:
            yield Clash("route", span, others[back])


def _is_no_link(word: Word) -> bool:
    return word.text not in lexicon.phrases("claims.prepositions")


def _routes(text: Text) -> dict[tuple[str, str, str], Span]:
    found = {}
    for clause in text.clauses:
        mover = next((word for word in clause.words if among(word, "claims.carrying")), None)
        if mover and not mover.denied and clause.sentence not in text.conditional:
            after = [word for word in clause.around(mover)[1] if word.text not in lexicon.phrases("claims.articles")]
            for at, word in enumerate(after[:-1]):
                cargo = [each for each in takewhile(_is_no_link, after[:at]) if each.text not in ("back", "away")]
                if word.text in ("to", "toward", "towards", "from") and text.telling(cargo) and after[at + 1].key:
                    link = "from" if word.text == "from" else "to"
                    found[" ".join(text.telling(cargo)), link, after[at + 1].key] = clause.span
    return found
