"""Decides which pack formula a note's formula is meant to be, and whether it is."""

import re
from typing import NamedTuple

from curate.analysis.formulas.headings import Heading, heading, in_family
from curate.analysis.formulas.wording import Wording
from curate.maths.compare import Claim, Mismatch
from curate.maths.definitions import Definitions
from curate.maths.semantics.quantities import variables
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import names, size, uses
from curate.maths.verdict import Verdict
from curate.packs.formulas import KnownFormula
from curate.packs.library import Library

_DISTINCTIVE_SIZE = 8
_SPELLED_OUT = re.compile(r"(?:\\\w+\{)?\\?([^\W\d][\w -]+)\}?(?:\([^()]*\))?")


class Surroundings(NamedTuple):
    """`verified` holds the titles of the pack formulas that the entry has already stated rightly."""

    term: Heading
    wording: Wording
    prominent: bool
    definitions: Definitions
    verified: set[str]


class Match(NamedTuple):
    verdict: Verdict
    formula: KnownFormula


class _Evidence(NamedTuple):
    """How sure we are that a formula sets out to be the pack's."""

    named: bool  # Its term, label or left side names the concept and nothing else.
    placed: bool  # Its left side is the pack's, or it has none and is the answer.
    stated: bool  # Both, and no word makes it a special case.
    prominent: bool

    @property
    def may_suffice(self) -> bool:
        return self.placed or (self.named and self.prominent)

    def is_firm(self, known: KnownFormula) -> bool:
        """Whether another pack formula in this place would be a mistake."""
        return self.stated or (self.named and self.placed and known.reference.is_pinned)

    def admits_renaming(self, known: KnownFormula) -> bool:
        """Whether a formula may be blamed although the pack does not know its variables."""
        return (self.named and self.placed and self.prominent) or self.is_firm(known)

    def suffices(self, mismatch: Mismatch) -> bool:
        length = size(mismatch.written)
        complete = self.prominent and mismatch.coverage == 1 and len(variables(mismatch.written)) > 2
        distinctive = length >= _DISTINCTIVE_SIZE or (complete and mismatch.recognised)
        if not mismatch.recognised:
            return bool(mismatch.repair) and self.named and self.placed and self.prominent and distinctive
        # `max(x)` covers what the pack calls `x_max` without naming it.
        is_plain_slip = bool(mismatch.repair) and self.stated and length >= _DISTINCTIVE_SIZE
        if length < 3 or (mismatch.coverage < 0.5 and not is_plain_slip):
            return False
        if not mismatch.repair:
            # Decimals may be chosen values of variables, and a lone moment such as `E[X^2]` is some special case.
            is_instance = any("." in literal and literal != "0.5" for literal in names(mismatch.written, "num"))
            is_moment = any(name.stem in ("mean", "Var") for name in variables(mismatch.written)) or {
                "mean",
                "Var",
            } & set(names(mismatch.written, "call"))
            is_slight = (
                len(variables(mismatch.written)) < 2
                and length < 6
                and (is_moment or not uses(mismatch.written, "sum", "call"))
            )
            return self.stated and not is_instance and not is_slight
        return (self.named and self.placed) or (distinctive and self.may_suffice)


def match(left: Side | None, right: Side, around: Surroundings, library: Library) -> Match | None:
    term, wording = around.term, around.wording
    lead = in_family(wording.lead, wording.entry.term.text, library, term.formulas)
    by_name = _named_by(left, library, term)
    nearby = list(dict.fromkeys([*by_name, *lead.formulas, *term.formulas]))
    claim = _claim(left, right, around) if nearby else None
    if claim is None:
        return None
    about = [known for known in nearby if claim.is_about(known.reference)]
    about = about or [known for known in nearby if claim.rearranges(known.reference)]
    if by_name and not about:
        return None
    aspects = lead.aspects if lead.aspects or lead.formulas else term.aspects
    labelled = [known for known in about if known in lead.formulas] if lead.exact else []
    targets = _targets(labelled or about, lead.formulas or term.formulas, aspects)
    # The formula for another aspect is a mistake only where the note says which aspect it gives.
    is_specific = bool(about or aspects) and around.prominent
    acceptable = [known for known in nearby if known not in targets and (known in about or not is_specific)]
    if about or not wording.lead or size(claim.expressions[0]) > 2:
        for known in targets + acceptable:
            if claim.agrees(known.reference):
                return Match(Verdict("verified", f"it matches {known.title}"), known)
    if wording.is_variant and not (term.exact and not wording.lead and not wording.tail):
        return None

    def evidence_for(known: KnownFormula) -> _Evidence:
        named = known in by_name or any(each.exact and known in each.formulas for each in (lead, term))
        # A cell of a table gives the formula only if its row and column say so.
        presents = lead.exact if wording.lead.endswith("|") else wording.presents
        is_answer = around.prominent and presents and (left is None or claim.has_new_name(known.reference))
        is_labelled = bool(about) or (left is None and (lead.exact or bool(aspects)))
        is_plain = is_labelled and not wording.is_conditional and (around.prominent or known in by_name)
        placed = bool(about) or is_answer
        return _Evidence(named, placed, named and placed and is_plain, around.prominent)

    # The search for a slip is slow, so it is made only where the evidence could suffice.
    found = [
        (mismatch, known, evidence)
        for known in targets
        if (evidence := evidence_for(known)).may_suffice
        and (mismatch := claim.mismatch(known.reference, renamed=evidence.admits_renaming(known)))
    ]
    for mismatch, known, evidence in sorted(found, key=lambda each: each[0].rank, reverse=True):
        suffices = evidence.suffices(mismatch) and (mismatch.repair or known.title not in around.verified)
        is_suspect = len(variables(mismatch.written)) > 1 and size(mismatch.written) > 4 and evidence.is_firm(known)
        mistaken = _mistaken_for(claim, known, library) if suffices or is_suspect else None
        is_its_own = mistaken and set(claim.subjects) & set(mistaken.reference.left) - set(known.reference.left)
        is_discussed = (
            mistaken
            and mistaken.concept is not known.concept
            and mistaken.concept.name.split()[0] in wording.entry.body.text[:2000]
            and mistaken not in nearby
        )
        if is_its_own or is_discussed or (mistaken in nearby and not evidence.stated):
            return None
        if suffices or mistaken:
            return Match(_wrong(mismatch, known, mistaken, left, right), known)
    return None


def _claim(left: Side | None, right: Side, around: Surroundings) -> Claim | None:
    if (
        not right.readings
        or (left and not left.readings)
        or (right.readings[0].op == "list" and not left and around.wording.lead)
    ):
        return None
    is_code = around.wording.written.notation == "code"
    expanded = [around.definitions.expand(node) for node in right.readings] if is_code else []
    claim = Claim(left.readings if left else [], list(dict.fromkeys([*right.readings, *expanded])))
    return claim if any(map(variables, claim.expressions)) else None


def _named_by(left: Side | None, library: Library, term: Heading) -> tuple[KnownFormula, ...]:
    """The formulas of the concept that the left side spells out, as in `Recall = ...`."""
    spelled = _SPELLED_OUT.fullmatch(left.text) if left else None
    if spelled is None or (len(spelled[1]) < 3 and not spelled[1][1].isdigit()):
        return ()
    # Under `Binomial distribution`, `variance = ...` is that distribution's.
    found = heading(spelled[1], library, term.formulas)
    return tuple(_targets([], found.formulas, frozenset())) if found.exact else ()


def _targets(about: list[KnownFormula], named: tuple[KnownFormula, ...], aspects: frozenset[str]) -> list[KnownFormula]:
    asked = [known for known in about or named if known.aspects & aspects]
    own = [known for known in named if not known.aspects]
    return asked or about or own or list(named[:1])


def _mistaken_for(claim: Claim, known: KnownFormula, library: Library) -> KnownFormula | None:
    """The formula of the same pack that the note has given instead."""
    bare = Claim([], claim.right)
    siblings = library.formulas_of(concept.name for concept in known.pack.concept)
    close_first = sorted(
        (other for other in siblings if other is not known), key=lambda other: other.concept is not known.concept
    )
    return next((other for other in close_first if other.pack is known.pack and bare.restates(other.reference)), None)


def _wrong(
    mismatch: Mismatch, known: KnownFormula, mistaken: KnownFormula | None, left: Side | None, right: Side
) -> Verdict:
    advice = mismatch.repair.explain(right.latex) if mismatch.repair else ""
    if mistaken:
        advice = f"this is {mistaken.title}, not {known.title}"
    side, expected = right, render(mismatch.expected, right.latex)
    if mismatch.subject and left:
        side = Side(right.source, left.tokens + right.tokens, right.latex)
        expected = f"{render(mismatch.subject, right.latex)} = {expected}"
    reason = f"wrong formula for {known.title}"
    return Verdict("wrong", reason, "wrong", side, expected, advice, mismatch.counterexample.describe())
