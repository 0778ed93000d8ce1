"""Decides which pack formula a note's formula is meant to be, and whether it is."""

import re
from typing import NamedTuple

from curate.maths.compare import Claim, Mismatch
from curate.maths.quantities import variables
from curate.maths.render import render
from curate.maths.statement import Side
from curate.maths.tree import size
from curate.maths.verdict import Verdict
from curate.packs.formulas import KnownFormula
from curate.packs.library import Library
from curate.text import lexicon
from curate.text.terms import phrase_key
from curate.text.words import WORD, singular

_DISTINCTIVE_SIZE = 9


class Heading(NamedTuple):
    """The formulas of the concepts that some words name. It is `exact` when the words say nothing else."""

    formulas: list[KnownFormula]
    phrases: frozenset[str]
    exact: bool


def heading(text: str, library: Library, inherited: list[KnownFormula] | None = None) -> Heading:
    """`inherited` are the formulas whose aspects the text may name without naming their concept."""
    mentions = list(library.mentions(text))
    concepts = [name for mention in mentions for name in mention.concepts] or library.named(text.strip())
    formulas = [
        known for name in dict.fromkeys(concepts) for known in library.formulas[name] if not known.formula.identity
    ]
    keys = [phrase_key(word) for word in WORD.findall(text)]
    runs = {
        "".join(keys[first:last]): range(first, last)
        for first in range(len(keys))
        for last in range(first + 1, first + 5)
    }
    aspects = {aspect for known in formulas + (inherited or []) for aspect in known.aspects if aspect in runs}
    # In `variance of the uniform distribution`, the variance is an aspect and not a concept.
    wanted = [
        m for m in mentions if "".join(keys[m.first : m.last]) not in aspects or len(mentions) + bool(inherited) == 1
    ]
    if len(wanted) < len(mentions):
        owners = {known.concept.name for known in formulas if known.aspects & aspects}
        formulas = [
            known for known in formulas if known.concept.name in owners | {name for m in wanted for name in m.concepts}
        ]
    used = {at for mention in mentions for at in range(mention.first, mention.last)} | {
        at for aspect in aspects for at in runs[aspect]
    }
    idle = {singular(word) for word in lexicon.phrases("formulas.filler") | lexicon.phrases("english.stop")}
    rest = [key for at, key in enumerate(keys) if at not in used and key not in idle and not key.isdigit()]
    return Heading(
        formulas,
        frozenset(aspects),
        (not rest and len({m.concepts for m in wanted}) < 2) or bool(concepts and not mentions),
    )


class Surroundings(NamedTuple):
    """`prominent`: the formula is the point of a short entry, not one of many."""

    term: Heading
    lead: str
    tail: str
    prominent: bool


class Match(NamedTuple):
    verdict: Verdict
    formula: KnownFormula


def match(left: Side | None, right: Side, around: Surroundings, library: Library) -> Match | None:
    if not right.readings or (left and not left.readings):
        return None
    claim = Claim(left.readings if left else [], right.readings)
    if not any(variables(node) for node in claim.expressions):
        return None
    lead = heading(around.lead, library, around.term.formulas)
    by_name = _named_by(left, library)
    named = by_name or lead.formulas or around.term.formulas
    nearby = list(dict.fromkeys([*named, *lead.formulas, *around.term.formulas]))
    if by_name and not any(claim.is_about(known.reference) for known in by_name):
        return None
    about = [known for known in nearby if claim.is_about(known.reference) or claim.rearranges(known.reference)]
    aspects = lead.phrases if lead.formulas else _most_specific(lead.phrases, around.term.phrases, named)
    targets = _targets([known for known in named if known in about] or about or named, aspects, bool(about))
    if known := next((known for known in targets if claim.agrees(known.reference)), None):
        return Match(Verdict("verified", f"it matches {known.title}"), known)
    certain = bool(about) or (left is None and (lead.exact or around.prominent))
    other = next((known for known in nearby if known not in targets and claim.agrees(known.reference)), None)
    if other and not (certain and other not in about and (about or aspects)):
        return Match(Verdict("verified", f"it matches {other.title}"), other)
    exact = bool(by_name) or (lead.exact if lead.formulas else around.term.exact)
    hedged = bool(lexicon.pattern("formulas.hedge").search(around.lead)) and not lead.exact
    hedged |= bool(re.match(r"[\s,(]*(?:if|when|for|in|under|assuming)\b", around.tail))
    is_stated = (
        exact and (bool(about) or (left is None and lead.exact)) and not hedged and (around.prominent or bool(by_name))
    )
    candidates = [(found, known) for known in targets if (found := claim.mismatch(known.reference))]
    for mismatch, known in sorted(
        candidates, key=lambda pair: (not pair[0].repair, not pair[0].recognised, -pair[0].coverage)
    ):
        if _is_attempt(mismatch, exact, certain, is_stated, around.prominent):
            return Match(_wrong(claim, mismatch, known, left, right, library), known)
    return None


def _named_by(left: Side | None, library: Library) -> list[KnownFormula]:
    """The formulas of the concept that the left side spells out, as in `Recall = ...`."""
    spelled = re.fullmatch(r"(?:\\\w+\{)?\\?([^\W\d][\w -]+)\}?(?:\([^()]*\))?", left.text) if left else None
    concepts = library.named(spelled[1]) if spelled and (len(spelled[1]) > 2 or spelled[1][1].isdigit()) else ()
    return [
        known
        for name in concepts
        for known in library.formulas[name]
        if not known.formula.identity and not known.aspects
    ]


def _most_specific(lead: frozenset[str], term: frozenset[str], formulas: list[KnownFormula]) -> frozenset[str]:
    return lead if any(known.aspects & lead for known in formulas) else term


def _targets(formulas: list[KnownFormula], aspects: frozenset[str], left_matches: bool) -> list[KnownFormula]:
    asked = [known for known in formulas if known.aspects & aspects]
    return asked or (formulas if left_matches else [known for known in formulas if not known.aspects])


def _is_attempt(mismatch: Mismatch, exact: bool, certain: bool, is_stated: bool, prominent: bool) -> bool:
    """Whether the formula is a failed attempt at the reference, rather than some other true statement."""
    length = size(mismatch.written)
    if mismatch.repair and mismatch.recognised:
        return (
            mismatch.coverage >= 0.5
            and length > 2
            and ((exact and certain) or (length >= _DISTINCTIVE_SIZE and (certain or exact)))
        )
    if mismatch.repair:
        return exact and certain and prominent and length >= _DISTINCTIVE_SIZE and mismatch.coverage == 1
    return is_stated and mismatch.recognised and mismatch.coverage >= 0.5 and length > 2


def _wrong(
    claim: Claim, mismatch: Mismatch, known: KnownFormula, left: Side | None, right: Side, library: Library
) -> Verdict:
    siblings = (
        other for concept in known.pack.concept for other in library.formulas[concept.name] if other.pack is known.pack
    )
    bare = Claim([], claim.right)
    mistaken = next(
        (other for other in siblings if not other.formula.identity and bare.restates(other.reference)), None
    )
    advice = mismatch.repair.explain(right.latex) if mismatch.repair else ""
    if mistaken and mistaken is not known:
        advice = f"this is {mistaken.title}, not {known.title}"
    expected = render(mismatch.expected, right.latex)
    side = right
    if mismatch.subject and left:
        side = Side(right.source, left.tokens + right.tokens, right.latex)
        expected = f"{render(mismatch.subject, right.latex)} = {expected}"
    return Verdict(
        "wrong", f"wrong formula for {known.title}", "wrong", side, expected, advice, mismatch.counterexample.describe()
    )
