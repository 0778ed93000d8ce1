"""Decides which pack formula a note's formula is meant to be, and whether it is."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from curate.analysis.formulas import cues
from curate.analysis.formulas.evidence import Evidence
from curate.analysis.formulas.headings import Naming, heading, in_family
from curate.analysis.formulas.written import WrittenFormula
from curate.maths.checks.reference import Comparison, Mismatch
from curate.maths.explain import Verdict, matches, mended
from curate.maths.semantics.binding import DISTINCTIVE_SIZE
from curate.maths.semantics.claim import Meant, Stance
from curate.maths.semantics.quantities import key, variables
from curate.maths.semantics.scope import Scope
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import ONE, Node, size, symbol, uses, walk
from curate.model.entry import Entry
from curate.model.patterns import lazy
from curate.packs.formulas import KnownFormula
from curate.packs.library import Library

# An entry of fewer characters says little besides its formula.
_BRIEF = 600
_FRAGMENT_SIZE, _FEWEST_TOKENS = 4, 5
_SPELLED_OUT = lazy(r"(?:\\\w+\{)?\\?([^\W\d][\w -]+)\}?(?:\([^()]*\))?(?:_\{?[ijk]\}?)?")


class Surroundings(Struct, frozen=True):
    """`verified` holds the titles of the pack formulas that the entry has already stated rightly."""

    entry: Entry
    term: Naming
    written: WrittenFormula
    how: Meant
    scope: Scope
    is_prominent: bool
    is_chain: bool
    verified: set[str]


class Match(Struct, frozen=True):
    verdict: Verdict
    formula: KnownFormula


def match(left: Side | None, right: Side, around: Surroundings, library: Library) -> Match | None:
    term, written = around.term, around.written
    # The sides of an equation have been parsed by now, but a lone expression is parsed only if a concept is named.
    if not (_is_comparable(left, right, written) if left else not _is_unit(written)):
        return None
    # An expression that its sentence does not present verifies nothing, and shows a slip only in a short entry.
    is_in_passing = left is None and not around.how.is_presented and not written.lead.endswith("|")
    if is_in_passing and (len(right.tokens) < _FEWEST_TOKENS or len(around.entry.body.text) >= _BRIEF):
        return None
    lead = in_family(written.lead, around.entry.term.text, library, term.formulas)
    if is_in_passing and not (lead.exact or term.exact):
        return None
    by_name = _named_by(left, library, term)
    if not (by_name or lead.formulas or term.formulas) or not (left or _is_comparable(None, right, written)):
        return None
    claim = _comparison(left, right, around, library)
    return _Matcher(left, right, claim, around, lead, by_name, library).best() if claim else None


def _is_unit(written: WrittenFormula) -> bool:
    return written.is_in_table and cues.has("unit_columns", written.lead.removesuffix(" |").rpartition(" ")[2])


class _Matcher:
    """One formula, and the pack formulas that the words before it (`lead`), its left side or its term name."""

    def __init__(
        self,
        left: Side | None,
        right: Side,
        claim: Comparison,
        around: Surroundings,
        lead: Naming,
        by_name: tuple[KnownFormula, ...],
        library: Library,
    ) -> None:
        self.left, self.right, self.claim, self.around = left, right, claim, around
        self.lead, self.by_name, self.library = lead, by_name, library
        term = around.term
        self.nearby = list(dict.fromkeys([*by_name, *lead.formulas, *term.formulas]))
        # Those with this left side or, failing that, those of which it is a rearrangement.
        self.about = [known for known in self.nearby if claim.is_about(known.reference)]
        self.about = self.about or [known for known in self.nearby if claim.rearranges(known.reference)]
        self.aspects = lead.aspects if lead.aspects or lead.formulas else term.aspects
        labelled = [known for known in self.about if known in lead.formulas] if lead.exact else []
        self.targets = _targets(labelled or self.about, lead.formulas or term.formulas, self.aspects)
        # A cell of a table gives the formula only if its row and column say so.
        self.is_presented = lead.exact if around.written.lead.endswith("|") else around.how.is_presented

    def best(self) -> Match | None:
        if self.by_name and not self.about:
            return None
        suspects, candidates = self._suspects(), self._candidates()
        # The searches are slow, so they are made only where what they find could be reported.
        if not suspects and not ((self.left or self.is_presented) and any(map(self._would_verify, candidates))):
            return None
        # A guess can excuse a formula and never verify it. On a long page it waits for something to excuse.
        known = self._agreeing(candidates, may_guess=any(evidence.brief for _, evidence in suspects))
        wrong = None if known else self._disagreement(suspects)
        if known := self._agreeing(candidates, may_guess=True) if wrong else known:
            return self._agreement(known) if self._would_verify(known) else None
        return wrong

    def _agreeing(self, candidates: list[KnownFormula], may_guess: bool) -> KnownFormula | None:
        return next((known for known in candidates if self._agrees(known, may_guess)), None)

    def _candidates(self) -> list[KnownFormula]:
        """The formulas that it may rightly be. One for another aspect is not, if the note says which it gives."""
        if not self.about and self.around.written.lead and size(self.claim.expressions[0]) <= 2:
            return []
        is_specific = bool(self.about or self.aspects) and self.around.is_prominent
        others = (known for known in self.nearby if known not in self.targets)
        return [*self.targets, *(known for known in others if known in self.about or not is_specific)]

    def _suspects(self) -> list[tuple[KnownFormula, Evidence]]:
        """The formulas of which it may be a wrong copy."""
        written = self.around.written
        is_bare_answer = self.around.term.exact and not written.lead and not written.tail.strip()
        weighed = ((known, self._evidence(known)) for known in self.targets)
        found = [(known, each) for known, each in weighed if each.placed or (each.named and each.prominent)]
        return [] if found and self.around.how.is_variant and not is_bare_answer else found

    def _is_named(self, known: KnownFormula) -> bool:
        namings = (self.lead, self.around.term)
        return known in self.by_name or any(each.exact and known in each.formulas for each in namings)

    def _evidence(self, known: KnownFormula) -> Evidence:
        around, left, named = self.around, self.left, self._is_named(known)
        has_free_left = left is None or self.claim.has_new_name(known.reference)
        placed = bool(self.about) or (around.is_prominent and self.is_presented and has_free_left)
        is_labelled = bool(self.about) or (left is None and (self.lead.exact or bool(self.aspects)))
        is_plain = is_labelled and (around.is_prominent or known in self.by_name) and around.how.stance == Stance.STATED
        alone = around.is_prominent and not around.is_chain
        brief = alone and (len(around.entry.body.text) < _BRIEF or (left is not None and left.tree.op == "apply"))
        topical = known in around.term.formulas or known in self.by_name or around.entry.kind != "section"
        return Evidence(named, placed, named and placed and is_plain, around.is_prominent, alone, brief, topical)

    def _agrees(self, known: KnownFormula, may_guess: bool) -> bool:
        """Other names than the pack's are tried only where the note may be giving this formula."""
        is_shown = self._is_named(known) or self.around.how.is_presented
        is_given = known in self.targets and self.around.is_prominent and is_shown
        return self.claim.agrees(known.reference, renamed=is_given or known in self.about, may_guess=may_guess)

    def _would_verify(self, known: KnownFormula) -> bool:
        """A small formula may agree by chance, so the page must name it."""
        is_plain = not known.aspects or known in self.by_name or _has_own_left(self.claim, known)
        is_asked_for = bool(known.aspects & self.aspects) or (is_plain and self._is_named(known))
        return is_asked_for or _is_distinctive(self.claim, known)

    def _agreement(self, known: KnownFormula) -> Match:
        doubt = _doubt(self.claim, known, self.around.written, self.is_presented)
        return Match(_self_defined(self.left, self.right, known) or matches(known.title, known.usual, doubt), known)

    def _disagreement(self, suspects: list[tuple[KnownFormula, Evidence]]) -> Match | None:
        found = [
            (mismatch, known, each)
            for known, each in suspects
            if (mismatch := self.claim.mismatch(known.reference, renamed=each.named and each.placed and each.alone))
        ]
        for mismatch, known, evidence in sorted(found, key=lambda each: each[0].rank, reverse=True):
            suffices = evidence.suffices(mismatch) and (mismatch.slip or known.title not in self.around.verified)
            may_be_another = suffices or _may_be_another(mismatch, known, evidence)
            other = _mistaken_for(self.claim, known, self.library) if may_be_another else None
            if other and _is_its_own(self.claim, other, known, self.around, other in self.nearby, evidence):
                return None
            if suffices or other:
                verdict = _wrong(mismatch, known, other, self.left, self.right)
                if self._stands(verdict, other, evidence.suffices(replace(mismatch, slip=None))):
                    is_defined = evidence.named and evidence.alone and self.around.entry.kind != "section"
                    is_proof = is_defined and verdict.is_amended and bool(verdict.counterexample)
                    return Match(replace(verdict, is_proof=is_proof), known)
        return None

    def _stands(self, verdict: Verdict, other: KnownFormula | None, needs_no_slip: bool) -> bool:
        # A table sets variants side by side, so only a slip shows that a cell is wrong.
        if self.around.written.is_in_table:
            return verdict.is_amended and not other
        # A slip that cannot be mended in the note's own text shows only that the note was misread.
        return bool(other) or verdict.is_amended or needs_no_slip


def _may_be_another(mismatch: Mismatch, known: KnownFormula, evidence: Evidence) -> bool:
    """Whether to look for a neighbour that was given instead, as recall may be under `Precision`."""
    is_firm = evidence.stated or (evidence.named and evidence.placed and known.reference.is_pinned)
    return is_firm and len(mismatch.binder.variables) > 1 and size(mismatch.binder.node) > 4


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
    evidence: Evidence,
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


def _named_by(left: Side | None, library: Library, term: Naming) -> tuple[KnownFormula, ...]:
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
