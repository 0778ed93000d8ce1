"""Decides which pack formula a note's formula is meant to be, and whether it is."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from curate.analysis.formulas import cues
from curate.analysis.formulas.headings import Heading, heading, in_family
from curate.analysis.formulas.problems import BRIEF
from curate.analysis.formulas.written import WrittenFormula
from curate.maths.checks.reference import Comparison, Mismatch
from curate.maths.explain import Verdict, mended, verified
from curate.maths.semantics.binding import DISTINCTIVE_SIZE
from curate.maths.semantics.claim import Meant, Stance
from curate.maths.semantics.quantities import MOMENTS, key, variables
from curate.maths.semantics.scope import Scope
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import ONE, Node, names, size, symbol, uses, walk
from curate.model.entry import Entry
from curate.packs.formulas import KnownFormula
from curate.packs.library import Library

_FRAGMENT_SIZE = 4
_SPELLED_OUT = re.compile(r"(?:\\\w+\{)?\\?([^\W\d][\w -]+)\}?(?:\([^()]*\))?(?:_\{?[ijk]\}?)?")


class Surroundings(Struct, frozen=True):
    """`verified` holds the titles of the pack formulas that the entry has already stated rightly."""

    entry: Entry
    term: Heading
    written: WrittenFormula
    how: Meant
    scope: Scope
    is_prominent: bool
    is_chain: bool
    verified: set[str]


class Match(Struct, frozen=True):
    verdict: Verdict
    formula: KnownFormula


class _Evidence(Struct, frozen=True):
    """How sure we are that a formula sets out to be the pack's.

    It is `named` if its term, label or left side names the concept and nothing else, and `placed` if its left side is
    the pack's, or it has none and is the answer. It is `stated` if it is both, and no word makes it a special case.
    It stands `alone` if it is prominent and starts no derivation. It is `brief` if its entry says little else, or its
    left side says in full what it is. It is `topical` if the entry is on the concept, and not only a label in it.
    """

    named: bool
    placed: bool
    stated: bool
    prominent: bool
    alone: bool
    brief: bool
    topical: bool

    def suffices(self, mismatch: Mismatch) -> bool:
        binder, slip = mismatch.binder, mismatch.slip
        length, count = size(binder.node), len(binder.variables)
        if slip is None:
            # Decimals may be chosen values, and a lone moment such as `E[X^2]` is some special case.
            is_instance = any("." in literal and literal != "0.5" for literal in names(binder.node, "num"))
            is_moment = not MOMENTS.isdisjoint([*(name.stem for name in binder.variables), *names(binder.node, "call")])
            is_slight = count < 2 and length < 6 and (is_moment or not uses(binder.node, "sum", "call"))
            is_within = set(binder.variables) <= set(variables(mismatch.expected)) and not binder.is_rearranged
            is_whole = (
                binder.is_recognised and binder.is_exact and is_within and length > 2 and mismatch.coverage >= 0.5
            )
            return self.stated and self.brief and self.topical and is_whole and not is_instance and not is_slight
        # A rearranged equation, or a fix that needs a name which the note lacks, counts only in the pack's own names.
        is_renamed = any(old.op == new.op == "var" and new.name not in binder.variables for old, new in slip.edits)
        if (binder.is_rearranged and not (self.brief and binder.is_exact)) or (is_renamed and not binder.is_exact):
            return False
        is_distinctive = length >= DISTINCTIVE_SIZE or (
            self.prominent and mismatch.coverage == 1 and count > 2 and binder.is_recognised
        )
        if not binder.is_recognised:
            # With names that the pack lacks it may be another formula, so only the strongest evidence counts.
            is_evidence = slip.change.is_small and len(variables(slip.mended)) == count
            return self.named and self.placed and self.alone and is_distinctive and is_evidence
        # A larger change may make another formula, or one that is worked out for one case.
        is_complete = slip.change.is_small or self.stated or (self.brief and len(variables(slip.mended)) <= count)
        is_enough = (self.named and self.placed) or (
            is_distinctive and (self.placed or (self.named and self.prominent))
        )
        return length > 2 and is_complete and is_enough and (mismatch.coverage >= 0.5 or self.stated)


def match(left: Side | None, right: Side, around: Surroundings, library: Library) -> Match | None:
    term, written, how = around.term, around.written, around.how
    # The sides of an equation have been parsed by now, but a lone expression is parsed only if a concept is named.
    if left and not _is_comparable(left, right, written):
        return None
    if (
        written.is_in_table
        and not left
        and cues.has("unit_columns", written.lead.removesuffix(" |").rpartition(" ")[2])
    ):
        return None
    lead = in_family(written.lead, around.entry.term.text, library, term.formulas)
    by_name = _named_by(left, library, term)
    nearby = list(dict.fromkeys([*by_name, *lead.formulas, *term.formulas]))
    claim = (
        _comparison(left, right, around, library) if nearby and (left or _is_comparable(None, right, written)) else None
    )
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
    is_specific = bool(about or aspects) and around.is_prominent
    acceptable = [known for known in nearby if known not in targets and (known in about or not is_specific)]
    candidates = targets + acceptable if about or not written.lead or size(claim.expressions[0]) > 2 else []

    # A cell of a table gives the formula only if its row and column say so.
    is_presented = lead.exact if written.lead.endswith("|") else how.is_presented

    def is_named(known: KnownFormula) -> bool:
        return known in by_name or any(each.exact and known in each.formulas for each in (lead, term))

    def would_verify(known: KnownFormula) -> bool:
        """Whether agreeing with it would verify the note's formula.

        A small one may agree by chance, so the page must name it.
        """
        is_plain = not known.aspects or known in by_name or _has_own_left(claim, known)
        return bool(known.aspects & aspects) or (is_plain and is_named(known)) or _is_distinctive(claim, known)

    def evidence_for(known: KnownFormula) -> _Evidence:
        named = is_named(known)
        is_answer = around.is_prominent and is_presented and (left is None or claim.has_new_name(known.reference))
        is_labelled = bool(about) or (left is None and (lead.exact or bool(aspects)))
        is_plain = is_labelled and (around.is_prominent or known in by_name) and how.stance == Stance.STATED
        placed = bool(about) or is_answer
        alone = around.is_prominent and not around.is_chain
        brief = alone and (len(around.entry.body.text) < BRIEF or (left is not None and left.tree.op == "apply"))
        topical = known in term.formulas or known in by_name or around.entry.kind != "section"
        return _Evidence(named, placed, named and placed and is_plain, around.is_prominent, alone, brief, topical)

    # The searches are slow, so they are made only where what they find could be reported.
    suspects = [
        (known, evidence)
        for known in targets
        if (evidence := evidence_for(known)).placed or (evidence.named and evidence.prominent)
        if not how.is_variant or (term.exact and not written.lead and not written.tail.strip())
    ]
    for known in candidates if suspects or any(map(would_verify, candidates)) else ():
        # Other names are searched for only where the note may be giving this formula.
        is_given = known in targets and around.is_prominent and (is_named(known) or how.is_presented)
        if claim.agrees(known.reference, renamed=is_given or known in about):
            if not would_verify(known):
                return None
            agreement = verified(f"it matches {known.title}", _doubt(claim, known, written, is_presented))
            return Match(_self_defined(left, right, known) or agreement, known)
    found = [
        (mismatch, known, evidence)
        for known, evidence in suspects
        if (mismatch := claim.mismatch(known.reference, renamed=evidence.named and evidence.placed and evidence.alone))
    ]
    for mismatch, known, evidence in sorted(found, key=lambda each: each[0].rank, reverse=True):
        suffices = evidence.suffices(mismatch) and (mismatch.slip or known.title not in around.verified)
        is_firm = evidence.stated or (evidence.named and evidence.placed and known.reference.is_pinned)
        is_suspect = is_firm and len(mismatch.binder.variables) > 1 and size(mismatch.binder.node) > 4
        mistaken = _mistaken_for(claim, known, library) if suffices or is_suspect else None
        if mistaken and _is_its_own(claim, mistaken, known, around, mistaken in nearby, evidence):
            return None
        verdict = _wrong(mismatch, known, mistaken, left, right) if suffices or mistaken else None
        # A table sets variants side by side, so only a slip shows that a cell is wrong.
        if written.is_in_table and (mistaken or not (verdict and verdict.is_amended)):
            continue
        # A slip that cannot be mended in the note's own text shows only that the note was misread.
        if verdict and (mistaken or verdict.is_amended or evidence.suffices(replace(mismatch, slip=None))):
            return Match(verdict, known)
    return None


def _doubt(claim: Comparison, known: KnownFormula, written: WrittenFormula, is_presented: bool) -> str:
    """Why a formula that agrees with the pack's may yet not be that formula."""
    # Among words, `A/B` may be no maths, and `p(1 - p)` a part of something else.
    is_fragment = size(claim.expressions[0]) <= _FRAGMENT_SIZE and bool(written.lead or written.tail.strip())
    if not claim.left and (is_fragment or not is_presented):
        return f"it looks like {known.title}, but is not said to be"
    doubt = claim.doubt(known.reference)
    return doubt and f"it looks like {known.title}, but {doubt}"


def _has_own_left(claim: Comparison, known: KnownFormula) -> bool:
    """Whether the left side, if any, says which aspect it gives, as `E[X] =` does and `y =` does not."""
    return not claim.left or (
        claim.is_about(known.reference)
        and (claim.left[0].op != "sym" or len(claim.left[0].name) > 1 or not claim.left[0].name.isascii())
    )


def _is_distinctive(claim: Comparison, known: KnownFormula) -> bool:
    """Whether the formula is too large to match by chance. The limit is lower if it uses the pack's names."""
    length = size(claim.expressions[0])
    return length >= DISTINCTIVE_SIZE or (length >= DISTINCTIVE_SIZE - 3 and claim.restates(known.reference))


def _is_its_own(
    claim: Comparison,
    other: KnownFormula,
    known: KnownFormula,
    around: Surroundings,
    is_nearby: bool,
    evidence: _Evidence,
) -> bool:
    """Whether the note gives the other formula on purpose: under its own name, or as something that it discusses."""
    has_its_name = bool(set(claim.subjects) & set(other.reference.left) - set(known.reference.left))
    is_discussed = other.concept is not known.concept and other.concept.name.split()[0] in around.entry.body.text[:2000]
    is_special_case = other.concept.name.startswith(f"{known.concept.name} of ")
    return (
        has_its_name
        or is_special_case
        or (not (evidence.stated and (evidence.brief or known.reference.is_pinned)) if is_nearby else is_discussed)
    )


def _is_comparable(left: Side | None, right: Side, written: WrittenFormula) -> bool:
    if right.tree.op == "num" or not right.readings or uses(right.tree, "opaque", "dots", "big", "between"):
        return False
    if left is None:
        return right.tree.op != "list" or not written.lead
    return bool(left.readings) and not uses(left.tree, "opaque", "dots", "big")


def _comparison(left: Side | None, right: Side, around: Surroundings, library: Library) -> Comparison | None:
    is_code = around.written.notation == "code"
    wider = (
        [each for each in map(around.scope.expanded, right.readings) if each not in right.readings] if is_code else []
    )
    claim = _as_written(left, right, library)
    claim = Comparison(claim.left, list(dict.fromkeys([*claim.right, *wider]))) if wider else claim
    return claim if any(map(variables, claim.expressions)) else None


@lru_cache(maxsize=256)
def _as_written(left: Side | None, right: Side, library: Library) -> Comparison:
    """Cached, so that a page that is read again keeps what was found out about this library's formulas."""
    return Comparison(left.readings if left else [], right.readings)


def _self_defined(left: Side | None, right: Side, known: KnownFormula) -> Verdict | None:
    """A verdict of wrong for `h_t` on both sides of a recurrence that the pack states with `h_{t-1}`."""
    if left is None or left.tree.op != "index" or left.tree.args[1] != symbol("t") or left.tree not in walk(right.tree):
        return None
    before, between = (
        Node("index", (left.tree.args[0], Node("sub", (symbol("t"), ONE)))),
        left.source[left.end : right.start],
    )
    if (
        "=" not in between
        or ":" in between
        or before in walk(right.tree)
        or not any(key(before) in each for each in known.reference.names.values())
    ):
        return None
    advice = f"on the right it should be `{render(before, right.latex)}`"
    return Verdict("wrong", f"`{left.text}` is defined by itself", "step", right, advice=advice)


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


def _mistaken_for(claim: Comparison, known: KnownFormula, library: Library) -> KnownFormula | None:
    """The formula of the same pack that the note has given instead."""
    bare = Comparison([], claim.right)
    siblings = library.formulas_of(concept.name for concept in known.pack.concept)
    close_first = sorted(
        (other for other in siblings if other is not known), key=lambda other: other.concept is not known.concept
    )
    return next((other for other in close_first if other.pack is known.pack and bare.restates(other.reference)), None)


def _wrong(
    mismatch: Mismatch, known: KnownFormula, mistaken: KnownFormula | None, left: Side | None, right: Side
) -> Verdict:
    side, expected = right, render(mismatch.expected, right.latex)
    if mismatch.subject and left:
        side = Side(right.source, left.tokens + right.tokens, right.latex)
        expected = f"{render(mismatch.subject, right.latex)} = {expected}"
    verdict = Verdict("wrong", f"wrong formula for {known.title}", "wrong", side, expected, "", mismatch.counterexample)

    def holds(again: Side) -> bool:
        return Comparison(left.readings if left else [], again.readings).agrees(known.reference)

    if (amended := mended(replace(verdict, side=right), mismatch.slip, holds)).is_amended:
        verdict = amended
    elif not known.reference.is_pinned:
        # The page may follow another convention, so the pack's form is no certain correction.
        verdict = replace(verdict, correction="", advice=f"the usual form is `{expected}`" * mismatch.is_usual)
    return replace(verdict, advice=f"this is {mistaken.title}, not {known.title}") if mistaken else verdict
