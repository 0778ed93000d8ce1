"""What the record keeps of a model's reading."""

import re
from typing import Literal

from msgspec import Struct

Family = Literal["formula", "fact", "conflict", "duplicate", "stub"]
# The word on each side of a quote. None stands for any, where another claim may change it.
Beside = tuple[str | None, str | None]

# It ends what a model wrote in a note, until a person confirms that. Being plain text, it shows in every format.
DRAFT_MARK = "(drafted by a model)"


def unmarked(text: str) -> str:
    return re.sub(rf"\s*{re.escape(DRAFT_MARK)}", "", text)


class Witness(Struct, frozen=True):
    """The other text that shows a mistake. Its piece is named as in a `RecordRow`."""

    file: str
    term: str
    piece: str
    quote: str


class Proof(Struct, frozen=True):
    """The formula engine refutes this `formula`, and verifies it once it is corrected."""

    formula: str
    counterexample: str


class ModelClaim(Struct, frozen=True, omit_defaults=True):
    """A mistake that a model reported. `dispute` says how the formula engine disagrees.

    It is `ambiguous` if its quote stood in the piece more than once. `model` is given if it is not that of its row.
    """

    quote: str
    family: Family
    sure: bool
    why: str
    correction: str = ""
    witness: Witness | None = None
    proof: Proof | None = None
    dispute: str = ""
    ambiguous: bool = False
    beside: Beside = (None, None)
    model: str = ""


class Draft(Struct, frozen=True, omit_defaults=True):
    """A text for the entries whose digests make the `key`, or why it was `declined`."""

    key: str
    text: str = ""
    declined: str = ""


class RecordRow(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a `model` made of the text with the digest `piece`. With no piece, it has a `draft` or says that the model
    passed the exam.

    `file` and the digest `term` tell what became of a piece that has changed, and `sketch` whether it is still much the
    same. `renamed` has the digest of the term after each correction to it. `opinions` say, by a finding's identity,
    whether the model agrees with it. A row is `partial` if a claim was lost, and `forced` if the model failed the exam.
    """

    file: str = ""
    term: str = ""
    piece: str = ""
    model: str = ""
    claims: tuple[ModelClaim, ...] = ()
    opinions: dict[str, bool] = {}
    sketch: tuple[int, ...] = ()
    renamed: tuple[str, ...] = ()
    partial: bool = False
    forced: bool = False
    draft: Draft | None = None
