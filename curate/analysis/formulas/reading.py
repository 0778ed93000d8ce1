"""Reads a page from top to bottom, keeping its definitions, and gives each of its formulas a verdict."""

import re
from collections.abc import Iterator

from msgspec import Struct

from curate.analysis.formulas.asked import asked
from curate.analysis.formulas.declarations import declare, define
from curate.analysis.formulas.known import PackCheck
from curate.analysis.formulas.malformed import is_whole, malformed
from curate.analysis.formulas.stance import MeantByPage
from curate.analysis.formulas.written import EntryFormulas, PageFormulas, WrittenFormula, is_on_algebra
from curate.maths.checks import form, steps
from curate.maths.explain import Verdict, unchecked
from curate.maths.semantics.claim import Claim, Stance
from curate.maths.semantics.scope import Scope
from curate.maths.syntax import macros
from curate.maths.syntax.statement import Proposition, Side, statements
from curate.maths.syntax.tokens import Token
from curate.model.basis import Basis
from curate.model.bugs import contained
from curate.model.finding import Fix
from curate.model.formula import BUG, Checked
from curate.model.interruption import interruptible
from curate.model.passage import Passage
from curate.packs.library import Library

_RELATION = re.compile(r"[=≈←~≡]|<-|\\(?:approx|sim|leftarrow|gets|equiv|coloneqq|triangleq)")
_FEW_FORMULAS = 4
_SHORT = 12
_EQUALS = Token("=", "=", 0, 0)
_DEFINED = Verdict("defined", "it is a definition, with nothing to hold it against")


class _Judged(Struct, frozen=True):
    """It `is_plainly_meant` if its entry holds nothing else, and its term says no more than which formula it is."""

    passage: Passage
    written: WrittenFormula
    claim: Claim
    verdict: Verdict
    reference: str = ""
    is_answer: bool = False
    is_plainly_meant: bool = False


def read(page: PageFormulas, library: Library) -> list[list[Checked]]:
    """The verdicts of each of its entries."""
    scope = Scope(page.text, page.macros, page.is_algebra)
    return [list(_Reader(each, library, scope).read()) for each in interruptible(page.entries)]


class _Reader:
    """One entry's formulas, in order."""

    def __init__(self, formulas: EntryFormulas, library: Library, page: Scope) -> None:
        entry = self.entry = formulas.entry
        self.subject, self.in_term, self.found = formulas.subject, formulas.in_term, formulas.in_body
        self.library = library
        self.is_card = entry.kind in ("card", "cloze") and not entry.page
        card = f"{entry.term.text}\n{entry.body.text}"
        self.scope = Scope(card, page.macros, is_on_algebra(card)) if self.is_card else page

    def read(self) -> Iterator[Checked]:
        entry = self.entry
        is_prominent = sum(bool(_RELATION.search(written.text)) for written in self.found) <= _FEW_FORMULAS
        known = PackCheck(entry, self.subject, self.library, is_prominent) if self.found else None
        for passage, formulas in ((entry.term, self.in_term), (entry.body, self.found)):
            mistyped = malformed(passage, formulas)
            for written in formulas:
                in_card = written.start + (len(entry.term.text) if passage is entry.body else 0)
                self.scope.offset = in_card if self.is_card else passage.offset(written.start)
                try:
                    yield from (
                        [mistyped[written]]
                        if written in mistyped
                        else list(map(_checked, self._formula(passage, written, known)))
                    )
                except Exception as error:
                    span = passage.span(written.start, written.start + len(written.text))
                    yield Checked(
                        written.text,
                        span,
                        "unchecked",
                        "curate failed on it",
                        written.latex,
                        BUG,
                        advice=contained(error),
                    )

    def _formula(self, passage: Passage, written: WrittenFormula, known: PackCheck | None) -> Iterator[_Judged]:
        if macros.is_definition(written.text):
            return
        found = statements(written.text, written.latex, self.scope.macros)
        declare(self.scope, written, found)
        if passage is not self.entry.body or known is None:
            yield from self._in_term(written, found)
            return
        is_lone = len(found) == 1 and is_whole(passage, written)
        if not is_lone and (len(written.text) < 3 or (written.lead and all(map(_is_a_name, found)))):
            return
        how, question = (
            MeantByPage(written, self.entry, self.subject, self.scope),
            asked(self.entry.term) if is_lone else None,
        )
        for statement in found:
            sides, relations = _completed(statement, question)
            if not sides[0].tokens:
                continue
            claim = Claim(sides, relations, self.scope, how, found)
            verdict, reference = _verdict(claim, written, known)
            if define(self.scope, written, statement, found) and verdict.status == "unchecked" and len(sides) == 2:
                verdict = _DEFINED
            verdict = verdict.as_reported()
            if _claims_something(claim, written) or verdict.status != "unchecked":
                is_exact = len(sides) < 3 and all(each.kind != "≈" for each in relations)
                is_answer = known.is_prominent and is_exact and how.is_outright
                is_plainly_meant = is_lone and known.term.exact
                yield _Judged(passage, written, claim, verdict, reference, is_answer, is_plainly_meant)

    def _in_term(self, written: WrittenFormula, found: tuple[Proposition, ...]) -> Iterator[_Judged]:
        """Checks only the indices of a formula in the term, as a question claims nothing."""
        how = MeantByPage(written, self.entry, self.subject, self.scope)
        for sides, relations, _ in found if len(written.text) > _SHORT else ():
            claim = Claim(sides, relations, self.scope, how, found)
            verdict = form.binders.check(claim) if all(side.tokens for side in sides) else None
            if verdict and how.stance != Stance.REJECTED:
                yield _Judged(self.entry.term, written, claim, verdict)


def _is_a_name(statement: Proposition) -> bool:
    """Whether it is one letter, perhaps with one index. Most of a page's maths is, and holds nothing to check."""
    sides, relations, _ = statement
    return not relations and [token.kind for token in sides[0].tokens[1:2]] in ([], ["_"]) and len(sides[0].tokens) < 4


def _completed(statement: Proposition, question: Side | None) -> tuple[list[Side], list[Token]]:
    """A leading relation is dropped, and a lone answer equals what its question asks for."""
    sides, relations, _ = statement
    if not sides[0].tokens:
        sides, relations = sides[1:], relations[1:]
    return ([question, *sides], [_EQUALS]) if question and not relations else (sides, relations)


def _claims_something(claim: Claim, written: WrittenFormula) -> bool:
    """Whether it asserts anything. A lone expression in a sentence does not, and nor does an inequality."""
    if claim.relations:
        return any(relation.kind in "=≈←~" for relation in claim.relations)
    return not written.lead and not written.tail.strip() and len(claim.sides[0].tokens) > 2 and len(claim.siblings) == 1


def _verdict(claim: Claim, written: WrittenFormula, known: PackCheck) -> tuple[Verdict, str]:
    """The verdict, and the title of the pack formula that the claim is meant to be."""
    verdicts, reference = known.check(claim, written, steps.check(claim) or [unchecked("no pack has this formula")])
    wrong = next((verdict for verdict in verdicts if verdict.status == "wrong"), None)
    is_proved = all(verdict.status == "verified" for verdict in verdicts) and not reference
    if wrong := wrong or (None if is_proved else form.check(claim)):
        return (
            (unchecked("the note may be showing a mistake"), "")
            if claim.meant.stance == Stance.REJECTED
            else (wrong, reference)
        )
    if reference and len(claim.sides) > 1 and form.binders.one_sided(claim):
        return unchecked("an index stands on one side only"), ""
    # In `y = a = b` the first link only defines `y`, so the later steps decide the verdict.
    rest = (
        verdicts[1:]
        if verdicts[1:] and verdicts[0].status == "unchecked" and steps.only_names(claim.sides[0].tree)
        else verdicts
    )
    return min(rest, key=lambda verdict: (verdict.status == "verified", verdict.is_certain)), reference


def _checked(judged: _Judged) -> Checked:
    passage, written, claim, verdict = judged.passage, judged.written, judged.claim, judged.verdict
    own = [side for side in claim.sides if side.source == written.text and side.tokens]
    blamed = verdict.side if verdict.side and verdict.side.source == written.text else own[-1]
    blame = passage.span(written.start + blamed.start, written.start + blamed.end)
    correction = verdict.correction if blamed is verdict.side else ""
    return Checked(
        text=written.text[own[0].start : own[-1].end],
        span=passage.span(written.start + own[0].start, written.start + own[-1].end),
        status=verdict.status,
        reason=verdict.reason,
        latex=written.latex,
        kind=verdict.kind,
        blame=blame,
        expected=correction,
        advice=verdict.advice,
        counterexample=verdict.counterexample,
        reference=judged.reference,
        is_answer=judged.is_answer,
        fix=Fix(blame, correction, safe=False, guess=_is_guess(judged, blamed))
        if correction and verdict.is_amended
        else None,
        basis=_basis(judged),
        known=verdict.known,
    )


def _basis(judged: _Judged) -> Basis:
    if judged.verdict.kind == "arithmetic" and not judged.verdict.counterexample:
        return Basis.WORKED_SUM
    if judged.verdict.kind != "wrong":
        return Basis.TEXT
    # Code may scale or batch what it computes, so only a slip shows that it is wrong.
    if judged.verdict.is_proof or (judged.is_plainly_meant and judged.written.notation != "code"):
        return Basis.NAMED_SLIP
    return Basis.LIKELY_SLIP if judged.verdict.is_amended else Basis.MISMATCH


def _is_guess(judged: _Judged, blamed: Side) -> bool:
    """Whether a correction rests on a guess about what the author means.

    Any words may say why a formula differs from the known one, as in "to maximise, flip the sign". Of two sides
    either may be the wrong one, and a new figure could be a matter of convention.
    """
    verdict = judged.verdict
    has_one_aim = verdict.kind == "calculus" or (verdict.kind == "wrong" and judged.is_plainly_meant)
    return not has_one_aim or _operands(verdict.correction) != _operands(blamed.text)


def _operands(text: str) -> list[str]:
    return sorted(re.findall(r"\d+", text))
