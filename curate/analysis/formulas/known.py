"""Brings the packs to bear on the claims of one entry."""

import re
from functools import cached_property

from msgspec.structs import replace

from curate.analysis.formulas.headings import Naming, in_family
from curate.analysis.formulas.matching import Match, Surroundings, match
from curate.analysis.formulas.written import WrittenFormula
from curate.maths.explain import Verdict
from curate.maths.semantics.claim import Claim, Stance
from curate.maths.syntax.statement import Side
from curate.model.entry import Entry
from curate.packs.library import Library

_BOUND = "upper bound"
_REACH = 600


class PackCheck:
    """It `is_prominent` if the entry has so few formulas that each is its point, and not a step on the way."""

    def __init__(self, entry: Entry, subject: str, library: Library, is_prominent: bool) -> None:
        self.entry, self.subject, self.library, self.is_prominent = entry, subject, library, is_prominent
        self.verified: set[str] = set()

    @cached_property
    def term(self) -> Naming:
        return in_family(self.subject, "".join(self.entry.parents[-1:]), self.library)

    def check(self, claim: Claim, written: WrittenFormula, so_far: list[Verdict]) -> tuple[list[Verdict], str]:
        """The verdicts on its steps with what the packs add, and the title of the formula that it is meant to be."""
        verdicts = [self._identity(claim, at, verdict) or verdict for at, verdict in enumerate(so_far)]
        first, found = verdicts[0], self._match(claim, written) if verdicts[0].kind != "calculus" else None
        if found is None:
            return verdicts, ""
        if found.verdict.status == "verified":
            self.verified.add(found.formula.title)
        is_settled = first.status == "verified" or (first.status == "wrong" and found.verdict.status == "verified")
        is_settled &= not (first.doubt and found.verdict.is_certain)
        # Where the next step builds on this side, the slip may be in the name on the left.
        is_built_on = found.verdict.is_amended and any(each.status == "verified" for each in verdicts[1:2])
        verdict = found.verdict.without_correction() if is_built_on else found.verdict
        return [first if is_settled else verdict, *verdicts[1:]], found.formula.title

    def _identity(self, claim: Claim, at: int, so_far: Verdict) -> Verdict | None:
        if (
            not claim.relations
            or claim.relations[at].kind != "="
            or so_far.kind not in ("", "step")
            or so_far.is_certain
        ):
            return None
        left, right = claim.sides[at : at + 2]
        pairs = (
            (
                (each, node)
                for node in left.readings
                if node.op not in ("sym", "index")
                for each in self.library.identities.like(node)
            )
            if len(left.tokens) > 2
            else ()
        )
        verdicts = [
            verdict for each, node in pairs if right.readings and (verdict := each.check(node, right, claim.scope))
        ]
        # An unlikely reading, such as `log p(x)` as the log of a product, can verify a claim but never refute it.
        may_accuse = (
            verdicts
            and so_far.status != "verified"
            and claim.meant.stance != Stance.ASSUMED
            and claim.meant.of_numbers
            and self.library.identities.like(left.tree)
        )
        return next((each for each in verdicts if each.status == "verified"), verdicts[0] if may_accuse else None)

    def _match(self, claim: Claim, written: WrittenFormula) -> Match | None:
        relation = claim.relations[0].kind if claim.relations else ""
        left, right = claim.sides[:2] if relation else (None, claim.sides[0])
        if (not left and (not self.is_prominent or (len(right.tokens) < 2 and written.lead))) or self._is_intermediate(
            left, written
        ):
            return None
        around = Surroundings(
            self.entry, self.term, written, claim.meant, claim.scope, self.is_prominent, claim.is_chain, self.verified
        )
        if relation in ("", "=", "←", "~"):
            return match(left, right, around, self.library)
        is_bound = (
            left
            and len(claim.sides) == 2
            and relation in "≤≥<>"
            and any(_BOUND in each.formula.of for each in self.term.formulas)
        )
        found = match(None, right, around, self.library) if is_bound and left and _is_upper_tail(left) else None
        if found is None or _BOUND not in found.formula.formula.of:
            return None
        if found.verdict.status == "verified" and relation in "≥>":
            reason = f"{found.formula.concept.name} bounds this probability from above"
            return replace(found, verdict=Verdict("wrong", reason, "wrong", right, advice="turn the inequality round"))
        return found

    def _is_intermediate(self, left: Side | None, written: WrittenFormula) -> bool:
        """Whether it is a line of code whose result a later line uses."""
        if left is None or written.notation != "code" or not left.text.isidentifier():
            return False
        later = self.entry.body.text[written.start + len(written.text) :][:_REACH]
        return bool(re.search(rf"(?m)^\s*(?:return |\w+ ?= ?).*\b{left.text}\b.*[-+*/]", later))


def _is_upper_tail(side: Side) -> bool:
    """Whether it is like `P(X ≥ a)`, and not `P(a ≥ X)`, where a lower-case threshold stands first."""
    node = side.tree
    if (
        node.op != "apply"
        or node.args[0].name not in ("P", "Pr")
        or node.args[-1].name not in ("≥", ">")
        or not node.args[-1].args
    ):
        return False
    quantity = node.args[-1].args[0]
    return quantity.op != "sym" or quantity.name.isupper()
