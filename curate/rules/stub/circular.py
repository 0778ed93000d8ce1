import re
from collections.abc import Iterator
from functools import cache

from curate.analysis.pairs.index import Index
from curate.analysis.pairs.terms_used import TermsUsed
from curate.model.basis import Basis
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.passage import Span
from curate.model.rule import GOVERNED, rule
from curate.text.statements.scales import words_of
from curate.text.statements.sentences import sentences

_ARTICLE = re.compile(r"(?i)\W*(?:(?:an?|the)\W+)?")
_MOST_OWN_WORDS, _LONGEST_CIRCLE = 3, 4


@rule(
    "stub/circular",
    "warning",
    bad=GOVERNED + "## Loan\n\nWhat a borrower has.\n\n## Borrower\n\nA person who has a loan.\n",
    good="## Loan\n\nA book that a member has taken home.\n\n## Borrower\n\nA person who has a loan.\n",
)
def check(index: Index) -> Iterator[Problem]:
    """In a governed glossary, a term is defined by itself, or by others that are defined by it.

    A definition rests on a term if its first sentence opens with that term, or says at most three words besides terms.
    """
    defined = {id(note): note for note in index.notes if index.context.governs(note) and _is_definition(note)}

    @cache
    def grounds(key: int) -> list[int]:
        return [id(term) for term in _rested_on(defined[key], index.derive(TermsUsed)) if id(term) in defined]

    reported: set[int] = set()
    for start in defined:
        ways = [[start]]
        for way in ways if start not in reported else ():
            if start in grounds(way[-1]):
                reported.update(way)
                yield _problem([defined[key] for key in way])
                break
            ways += ([*way, key] for key in grounds(way[-1]) if key not in way and len(way) < _LONGEST_CIRCLE)


def _is_definition(note: Note) -> bool:
    return note.keys.is_concept and not note.is_stub and not note.is_deprecated


def _rested_on(note: Note, terms: TermsUsed) -> list[Note]:
    text = note.entry.body.masked()
    opening = next(iter(sentences(text)), Span(0, 0))
    uses = [use for use in terms.by(note) if use.span.end <= opening.end]
    own = [word for word in words_of(text, opening) if not word.idle]
    own = [word for word in own if not any(start <= word.start < end for _, (start, end) in uses)]
    # A sentence may open by naming what it defines.
    if uses and uses[0].term is note and _ARTICLE.fullmatch(text, opening.start, uses[0].span.start):
        del uses[0]
    if len(own) <= _MOST_OWN_WORDS:
        return list({id(use.term): use.term for use in uses}.values())
    return [use.term for use in uses[:1] if use.span.start < own[0].start]


def _problem(circle: list[Note]) -> Problem:
    first, *others = circle
    way = " → ".join(note.term for note in (*circle, first))
    related = tuple(note.at_term("in the circle") for note in others)
    advice = "define one of them without the others" if others else "define it in other words"
    return Problem(first.at_term(), Basis.TEXT, f"“{first.term}” is defined in a circle", (way,), advice, related)
