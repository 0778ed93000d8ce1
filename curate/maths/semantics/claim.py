"""A statement, with how the page means it."""

from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from curate.maths.semantics.scope import Scope
from curate.maths.syntax.statement import Proposition, Side
from curate.maths.syntax.tokens import Token


class Stance(Enum):
    STATED = auto()
    # Said of a special case, or drawn from what came before.
    QUALIFIED = auto()
    # A condition, or an equation to solve.
    ASSUMED = auto()
    # Asked about, or shown as wrong.
    REJECTED = auto()


class Meant(Protocol):
    """What the words around a formula say of it."""

    @property
    def stance(self) -> Stance: ...

    @property
    def of_numbers(self) -> bool:
        """False if its signs may mean something else, as in a group or on a clock."""

    @property
    def has_unit(self) -> bool: ...

    @property
    def follows_on(self) -> bool:
        """Whether only linking words lead up to it, so that the values given before it still hold."""

    @property
    def is_presented(self) -> bool:
        """Whether its sentence leads up to it."""

    @property
    def is_outright(self) -> bool:
        """Whether it is stated in general, and not as an example, an assumption or a mistake."""

    @property
    def is_variant(self) -> bool: ...


class Claim(Struct, frozen=True):
    """A statement in its context. `siblings` are all the statements of its formula."""

    sides: list[Side]
    relations: list[Token]
    scope: Scope
    meant: Meant
    siblings: tuple[Proposition, ...] = ()

    @property
    def is_chain(self) -> bool:
        return sum(relation.kind == "=" for relation in self.relations) > 1

    @property
    def joins_lists(self) -> bool:
        """Whether it is part of `a, b = 1, 2`, where the `=` does not join the two expressions next to it."""
        return len(self.siblings) > 2 and not self.siblings[0].relations and not self.siblings[-1].relations

    @property
    def is_equation(self) -> bool:
        return bool(self.relations) and {relation.kind for relation in self.relations} <= {"=", "≈"}
