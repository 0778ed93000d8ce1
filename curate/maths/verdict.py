"""What a check concludes about one claim."""

from collections.abc import Mapping
from typing import NamedTuple

from curate.maths.numeric.matrix import Value
from curate.maths.syntax.render import figure, render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node
from curate.model.formula import Status


class Counterexample(NamedTuple):
    at: Mapping[Node, Value]
    got: Value | None
    expected: Value

    def describe(self, truth: str = "it should be") -> str:
        point = ", ".join(f"{render(name, plain=True)} = {figure(value)}" for name, value in self.at.items())
        digits = next((n for n in (4, 7) if self.got is None or figure(self.got, n) != figure(self.expected, n)), 12)
        got = "has no value" if self.got is None else f"gives {figure(self.got, digits)}"
        return f"{f'at {point} ' if point else ''}this {got}; {truth} {figure(self.expected, digits)}"


class Verdict(NamedTuple):
    """For a wrong claim, `kind` names the check that failed and `side` the part to blame."""

    status: Status
    reason: str = ""
    kind: str = ""
    side: Side | None = None
    expected: str = ""
    advice: str = ""
    counterexample: str = ""


def unchecked(reason: str) -> Verdict:
    return Verdict("unchecked", reason)
