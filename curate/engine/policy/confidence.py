"""How far a finding is trusted, by how often findings like it have been true.

`confidence.tsv` is written by `tools/confidence.py` from the verdicts in `verdicts/`.
"""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curate.model.basis import Basis
from curate.model.finding import SEVERITIES, Confidence, Severity
from curate.model.formats import STRICT, Genre

TABLE = Path(__file__).with_name("confidence.tsv")
ANYWHERE, IN_LISTS, ON_PAGES = "anywhere", "decks and glossaries", "pages"

_HIGHEST: dict[Confidence, Severity] = {"sure": "error", "likely": "warning", "possible": "info"}
_SURE, _LIKELY, _EVEN = 0.95, 0.8, 0.5
# One collection's alarms are mostly all true or all false, so a sample is as large as its number of collections.
FEWEST_COLLECTIONS, _FEWEST_TO_BE_SURE = 4, 5

_PROOFS = (Basis.DEMAND, Basis.NAMED_SLIP, Basis.MODEL_PROVED)
# A deck or a glossary holds each term once, with one answer, so there these rules are always heard.
_STRICT_RULES = {
    "stub": "empty placeholder template house pointer dead-end repeats-term cut-off missing-formula",
    "duplicate": "exact near concept file",
    "conflict": "statement formula acronym",
}
# But not on evidence that shows no term, or no fault in one.
_NEVER_STRICT = (
    Basis.PHRASE,
    Basis.SECTION,
    Basis.DIVIDER,
    Basis.PAGE,
    Basis.LABEL,
    Basis.DASH,
    Basis.SHARED_ANSWER,
    Basis.SYNONYMS,
    Basis.TWO_FOLDERS,
    Basis.TWO_EXPORTS,
)


class Measure(NamedTuple):
    """`share` is the mean, over the collections, of the share of each one's alarms that was true."""

    rule: str
    basis: str
    setting: str
    true: int
    judged: int
    collections: int
    share: float


@cache
def measures() -> dict[tuple[str, str, str], Measure]:
    """By rule, basis and setting."""
    _, *rows = csv.reader(TABLE.read_text("utf-8").splitlines(), delimiter="\t")
    return {
        (rule, basis, where): Measure(rule, basis, where, int(true), int(judged), int(collections), float(share))
        for rule, basis, where, true, judged, collections, share in rows
    }


@cache
def confidence(rule: str, basis: Basis, genre: Genre | None) -> Confidence:
    if basis is Basis.MODEL_UNSURE:
        return "possible"
    found = _measured(rule, basis, genre)
    family, _, name = rule.partition("/")
    is_strict = genre in STRICT and name in _STRICT_RULES.get(family, "").split() and basis not in _NEVER_STRICT
    return "likely" if found == "possible" and is_strict else found


def capped(severity: Severity, trust: Confidence) -> Severity:
    """Only a sure finding can be an error, and a possible one is a suggestion."""
    return max(severity, _HIGHEST[trust], key=SEVERITIES.index)


def setting(rule: str, genre: str | None) -> str:
    """Which figures apply. The genre tells how surely a thing is an entry, and nothing of a formula or a word."""
    if not genre or rule.partition("/")[0] not in _STRICT_RULES:
        return ANYWHERE
    return IN_LISTS if genre in STRICT else ON_PAGES


def _measured(rule: str, basis: Basis, genre: Genre | None) -> Confidence:
    measure = measures().get((rule, basis.slug, setting(rule, genre))) or measures().get((rule, basis.slug, ANYWHERE))
    if measure is None or measure.collections < FEWEST_COLLECTIONS:
        is_mostly_false = measure is not None and measure.judged > 1 and measure.share < _EVEN
        return "possible" if is_mostly_false else "sure" if basis in _PROOFS else "likely"
    if measure.share >= _SURE and (measure.collections >= _FEWEST_TO_BE_SURE or basis in _PROOFS):
        return "sure"
    return "likely" if measure.share >= _LIKELY else "possible"
