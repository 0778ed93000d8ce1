"""The recorded verdict on one formula."""

from typing import Literal

from msgspec import Struct

from curate.model.basis import Basis
from curate.model.finding import Fix
from curate.model.passage import Span

Status = Literal["verified", "wrong", "malformed", "defined", "unchecked"]
STATUSES: tuple[Status, ...] = ("verified", "wrong", "malformed", "defined", "unchecked")
# The `kind` of a formula that curate failed on. Its `advice` is the cause.
BUG = "bug"


class Checked(Struct, frozen=True, array_like=True):
    """`kind` names the check that failed, `blame` the part at fault, and `reference` the pack formula meant.

    A `fix` writes the expected formula in the note's own notation. It `is_answer` when the entry states it outright
    as its concept's formula. `known` is the usual form of the formula that verified it.
    """

    text: str
    span: Span
    status: Status
    reason: str
    latex: bool = False
    kind: str = ""
    blame: Span = Span(0, 0)
    expected: str = ""
    advice: str = ""
    counterexample: str = ""
    reference: str = ""
    is_answer: bool = False
    fix: Fix | None = None
    basis: Basis = Basis.TEXT
    known: str = ""
