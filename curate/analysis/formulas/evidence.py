"""Whether a formula that differs from a pack's was surely meant to be that one."""

from msgspec import Struct

from curate.maths.checks.reference import Mismatch
from curate.maths.semantics.binding import DISTINCTIVE_SIZE
from curate.maths.semantics.quantities import MOMENTS, variables
from curate.maths.slips import Slip
from curate.maths.syntax.tree import names, size, uses


class Evidence(Struct, frozen=True):
    """What the page says of a formula."""

    # Its term, its label or its left side names the concept and nothing else.
    named: bool
    # Its left side is the pack's, or it has none and is the answer.
    placed: bool
    # It is both, and no word makes it a special case.
    stated: bool
    # Its entry has so few formulas that each is its point.
    prominent: bool
    # It is prominent, and starts no derivation.
    alone: bool
    # Its entry says little else, or its left side says in full what it is.
    brief: bool
    # The entry is on the concept, and not only a label in it.
    topical: bool

    def suffices(self, mismatch: Mismatch) -> bool:
        if mismatch.slip:
            return self._suffices_for_slip(mismatch, mismatch.slip)
        return self.stated and self.brief and self.topical and _is_whole_formula(mismatch)

    def _suffices_for_slip(self, mismatch: Mismatch, slip: Slip) -> bool:
        binder = mismatch.binder
        length, count = size(binder.node), len(binder.variables)
        # A rearranged equation, or a repair with a name that the note lacks, counts only in the pack's own names.
        is_renamed = any(old.op == new.op == "var" and new.name not in binder.variables for old, new in slip.edits)
        if (binder.is_rearranged and not (self.brief and binder.is_exact)) or (is_renamed and not binder.is_exact):
            return False
        is_covered = self.prominent and mismatch.coverage == 1 and count > 2 and binder.is_recognised
        is_distinctive = length >= DISTINCTIVE_SIZE or is_covered
        if not binder.is_recognised:
            # With names that the pack lacks it may be another formula, so only the strongest evidence counts.
            is_small = slip.change.is_small and len(variables(slip.mended)) == count
            return self.named and self.placed and self.alone and is_distinctive and is_small
        # A larger change may make another formula, or one that is worked out for one case.
        is_complete = slip.change.is_small or self.stated or (self.brief and len(variables(slip.mended)) <= count)
        is_shown = self.placed or (self.named and self.prominent)
        is_enough = (self.named and self.placed) or (is_distinctive and is_shown)
        return length > 2 and is_complete and is_enough and (mismatch.coverage >= 0.5 or self.stated)


def _is_whole_formula(mismatch: Mismatch) -> bool:
    """Whether it is written in the pack's names, and is neither a worked case nor a part: not `0.3 x`, or `E[X^2]`."""
    binder = mismatch.binder
    length = size(binder.node)
    is_instance = any("." in literal and literal != "0.5" for literal in names(binder.node, "num"))
    is_moment = not MOMENTS.isdisjoint([*(name.stem for name in binder.variables), *names(binder.node, "call")])
    is_slight = len(binder.variables) < 2 and length < 6 and (is_moment or not uses(binder.node, "sum", "call"))
    # Names such as `TP` and `FN` mean one thing, so they are wrong in a formula that has no place for them.
    is_within = binder.is_pinned or (
        set(binder.variables) <= set(variables(mismatch.expected)) and mismatch.coverage >= 0.5
    )
    is_known = binder.is_recognised and binder.is_exact and not binder.is_rearranged
    return is_known and is_within and length > 2 and not is_instance and not is_slight
