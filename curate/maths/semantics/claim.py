"""A statement, with how the page means it."""

from enum import Enum, auto
from typing import NamedTuple

from curate.maths.semantics.scope import Scope
from curate.maths.syntax.statement import Side, Statement
from curate.maths.syntax.tokens import Token


class Stance(Enum):
    STATED = auto()
    # Said of a special case, or drawn from what came before.
    QUALIFIED = auto()
    # A condition, or an equation to solve.
    ASSUMED = auto()
    # Asked about, or shown as wrong.
    REJECTED = auto()


class Claim(NamedTuple):
    """`siblings` share its delimiters, and `tail` is the rest of its sentence.

    It is `of_numbers` unless its signs may mean something else, as in a group or on a clock. It `follows_on` if
    only linking words lead up to it, so that the values given before it still hold. Its `premise` is the statement
    that a word such as "so" draws it from.
    """

    sides: list[Side]
    relations: list[Token]
    scope: Scope
    stance: Stance = Stance.STATED
    siblings: tuple[Statement, ...] = ()
    tail: str = ""
    of_numbers: bool = True
    has_unit: bool = False
    follows_on: bool = True
    premise: Statement | None = None

    @property
    def is_chain(self) -> bool:
        return sum(relation.kind == "=" for relation in self.relations) > 1

    @property
    def is_equation(self) -> bool:
        return bool(self.relations) and all(relation.kind in "=≈" for relation in self.relations)
