"""One text denies what the other asserts."""

from collections.abc import Iterator

from curate.text import lexicon
from curate.text.claims.reading import Clash, Clause, Text, Word, unprefixed

_MOST = 0.66


def negations(ours: Text, theirs: Text) -> Iterator[Clash]:
    for denial, assertion in _denied(ours, theirs):
        yield Clash("negation", denial.span, assertion.span)
    for denial, assertion in _denied(theirs, ours):
        yield Clash("negation", assertion.span, denial.span)


def _denied(denier: Text, asserter: Text) -> Iterator[tuple[Clause, Clause]]:
    light = lexicon.phrases("claims.light")
    conceded = {word.key for word in denier.words if not word.denied} | denier.given
    agreed = {key for word in asserter.words for key in ([word.key] if word.denied else unprefixed(word))}
    for clause in _unconditional(denier):
        denied = [word for word in clause.content if word.denied and word.text not in light]
        scopes = [({word.key for word in denied}, denied[0])] if denied else []
        scopes += [({key}, word) for word in clause.content if not word.denied for key in unprefixed(word)]
        for scope, first in scopes:
            new = scope - conceded
            for other in _unconditional(asserter) if new and not new & agreed else ():
                found = [word for word in other.content if word.key in scope and not word.denied]
                keys = {word.key for word in found}
                is_covered = len(keys) >= _MOST * len(scope) and keys & new
                if is_covered and (len(keys) > 1 or _same_subject(first, clause, found[0], other, denier.given)):
                    yield clause, other


def _unconditional(text: Text) -> list[Clause]:
    """In `if it is not convex, ...` nothing is denied."""
    return [clause for clause in text.clauses if clause.words[0].text not in ("if", "when", "where", "which")]


def _same_subject(word: Word, clause: Clause, other: Word, other_clause: Clause, given: set[str]) -> bool:
    """One word is enough where both say it of the concept, or beside the same word."""

    def company(word: Word, clause: Clause) -> set[str]:
        idle = lexicon.phrases("claims.light") | lexicon.phrases("claims.kinds")
        meaningful = {each.key for each in clause.content if each.text not in idle and not each.text.endswith("ly")}
        return clause.near(word) & meaningful - given

    ours, theirs = company(word, clause), company(other, other_clause)
    return bool(ours & theirs) or not (ours or theirs) or (not (ours and theirs) and len(ours | theirs) < 2)
