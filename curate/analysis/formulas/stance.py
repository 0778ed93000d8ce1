"""How the page means a formula. It is decided once, from the clause that governs the formula."""

import re
from functools import cached_property

from curate.analysis.formulas import cues
from curate.analysis.formulas.written import WrittenFormula
from curate.maths.semantics.claim import Stance
from curate.maths.semantics.scope import Scope
from curate.model.entry import Entry
from curate.model.patterns import lazy
from curate.text import lexicon

_TEXT_INSIDE = lazy(r"\\text\w*\{([^{}]*)\}")
_OF_SETS_OR_BITS = lazy(r"\\su[bp]set|[⊂⊃⊆⊇]|\d ?(?:<<|>>) ?\d")
_CLAUSE = lazy(r", (?=and |but |so |then |we |which )| (?=then |so that )")
_DENIAL = lazy(r"\W*(?:false(?![ -](?:pos|neg|disc))|no|wrong|incorrect)\b", re.IGNORECASE)
# Words after a formula are about it only if they continue its clause (`is wrong`) or are an aside.
_PREDICATE = lazy(
    r"[, ]*(?:(?:which |this |that )?(?:is|are|was|does|do|would|may|need|can|fails|holds)\w*\b[^,]*|[(—–✗❌].*)"
)


class MeantByPage:
    """A `Meant` that reads each point from the page when a check first asks, as most formulas raise no question."""

    def __init__(self, written: WrittenFormula, entry: Entry, subject: str, scope: Scope) -> None:
        self._written, self._entry, self._subject, self._scope = written, entry, subject, scope
        self.lead, self.tail = written.lead, written.tail.strip()
        self._inside = " ".join(_TEXT_INSIDE.findall(written.text)) if "\\text" in written.text else ""
        self._around = f"{subject} {self.lead} {self.tail} {self._inside}"
        self._last_word = self.lead.rpartition(" ")[2].lower()

    @cached_property
    def stance(self) -> Stance:
        lead, tail, subject, inside = self.lead, self.tail, self._subject, self._inside
        clause = _CLAUSE.split(lead)[-1]
        predicate = found[0] if (found := _PREDICATE.match(tail)) else ""
        said = cues.without("no_doubt", f"{subject} {lead} {predicate} {inside}")
        opens_with_denial = not lead and _DENIAL.match(self._entry.body.text)
        is_denied = opens_with_denial or cues.has("denials", f"{clause} {predicate} {inside}")
        if is_denied or tail.startswith("?") or cues.has("doubt", said):
            return Stance.REJECTED
        if cues.has("solving", f"{clause} {inside}") or cues.has("solve", f"{subject} {lead} {tail}"):
            return Stance.ASSUMED
        is_qualified = cues.has("conditions", lead) or cues.opens("conditions", tail.lstrip(",( "))
        return Stance.QUALIFIED if is_qualified else Stance.STATED

    @cached_property
    def of_numbers(self) -> bool:
        written = self._written
        # In `half of 10 + 2 = 7` the signs are only a part of the left side.
        if written.notation == "prose" and self._last_word in lexicon.phrases("formulas.operations"):
            return False
        setting = " ".join([self._around, written.text, *self._entry.parents])
        return not (
            cues.has("other_arithmetic", cues.without("ordinary", setting))
            or _OF_SETS_OR_BITS.search(written.text)
            or self._scope.is_algebra
        )

    @cached_property
    def has_unit(self) -> bool:
        return cues.opens("units", self.tail)

    @cached_property
    def follows_on(self) -> bool:
        return set(re.findall(r"[a-z]+", self.lead.lower())) <= lexicon.phrases("formulas.links")

    @cached_property
    def is_presented(self) -> bool:
        is_announced = self.lead.endswith((":", "：", "=")) or self._last_word in lexicon.phrases("formulas.presenting")
        return is_announced or not self.lead

    @cached_property
    def is_outright(self) -> bool:
        return not cues.has("assumptions", f"{self.lead} {self.tail}") and self.stance != Stance.REJECTED

    @cached_property
    def is_variant(self) -> bool:
        is_for_a_case = re.match(r"[,( ]*(?:with|for) (?:\w+ ){2}[a-z]{2}", self.tail)
        return bool(is_for_a_case) or cues.has("variants", self._around)
