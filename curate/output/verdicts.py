"""The verdict on a formula, in a student's words."""

from functools import cache
from typing import NamedTuple

from curate.model.formula import Checked
from curate.text import lexicon


class Explanation(NamedTuple):
    """`how` says what would let it be checked, and `known` is the formula that it matches."""

    why: str
    how: str = ""
    is_unread: bool = False
    known: str = ""


def explained(checked: Checked) -> Explanation:
    if checked.status in ("defined", "unchecked"):
        return _unverified(checked.reason)
    reason = checked.reason
    if checked.known:
        name = reason.removeprefix("it matches ")
        return Explanation(f"It matches the known formula for {name}, which is usually written:", known=checked.known)
    return Explanation(f"{reason[:1].upper()}{reason[1:]}.")


@cache
def _unverified(reason: str) -> Explanation:
    found = next(each for each in lexicon.table("verdicts")["reasons"] if reason.startswith(tuple(each["starts"])))
    return Explanation(found["why"].format(reason=reason), found["how"], found.get("is_unread", False))
