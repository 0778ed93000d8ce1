"""Counting problems, whose factorials overflow a float though their answer does not."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal, DecimalException

from curate.maths.syntax.tree import Node

_LARGEST_FACTORIAL = 2000
_OPERATIONS: dict[str, Callable[..., Decimal]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "dot": operator.mul,
    "div": operator.truediv,
    "pow": operator.pow,
    "neg": operator.neg,
}


def evaluate(node: Node) -> float | None:
    try:
        value = float(_value(node))
    except (DecimalException, ValueError, KeyError):
        return None
    return value if math.isfinite(value) else None


def _value(node: Node) -> Decimal:
    if node.op == "num":
        return Decimal(node.name)
    values = [_value(arg) for arg in node.args]
    if node.op == "factorial" and values[0] <= _LARGEST_FACTORIAL and values[0] % 1 == 0:
        return +Decimal(math.factorial(int(values[0])))
    return _OPERATIONS[node.op](*values)
