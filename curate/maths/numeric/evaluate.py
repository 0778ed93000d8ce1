"""Evaluates a tree in bounded time. Note text is never executed."""

import math
import operator
import zlib
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any

from curate.maths.numeric import calculus, matrix
from curate.maths.numeric.functions import FUNCTIONS, INVERSE_TRIGONOMETRIC, TRIGONOMETRIC, exactly, factorial, takes
from curate.maths.numeric.matrix import Matrix, Value, cells, each, scalar
from curate.maths.syntax.tree import NOTHING, Node, walk

MAX_STEPS = 20_000
UNSTATED_LENGTH = 3
CONSTANTS = {"e": math.e, "π": math.pi}

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "dot": operator.mul,
    "hadamard": operator.mul,
    "div": operator.truediv,
    "pow": math.pow,
}
_ON_MATRICES = {"mul": matrix.product, "dot": matrix.dot, "pow": matrix.power}
_UNARY: dict[str, Callable[[float], float]] = {
    "neg": operator.neg,
    "factorial": factorial,
    "percent": lambda x: x / 100,
    "degrees": math.radians,
}
_EVALUATED = (
    "alias const call unknown probability transpose pm list relation cases sum prod deriv integral limit".split()
)
_COMPARISONS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}


@lru_cache(maxsize=20_000, typed=True)
def scatter(*keys: object) -> float:
    """A number in [0, 1) that looks random and is the same in every run."""
    return zlib.crc32(repr(keys).encode()) * 0.6180339887498949 % 1


@lru_cache(maxsize=1024)
def _arbitrary(name: str, arity: int, phase: float) -> Callable[..., float]:
    """A smooth function, the same for one name."""
    shift, weights = 6 * scatter(name), [0.5 + scatter(name, at) for at in range(arity)]

    def function(*values: float) -> float:
        angle = sum(map(operator.mul, weights, values)) + phase
        return 1.5 + math.sin(angle + shift) * 0.8 + math.cos(angle * 0.37 + 2 * shift) * 0.3

    return function


class World:
    """Values for the variables, and the conventions in force.

    The `phase` makes the arbitrary functions of one world differ from those of another.
    """

    def __init__(
        self,
        values: Mapping[str, Value],
        log_base: float = math.e,
        degrees: bool = False,
        phase: float = 0.0,
        chance: Callable[[Node, Mapping[str, Value]], float] | None = None,
    ) -> None:
        self.values = dict(values)
        self.log_base, self.degrees, self.phase, self.chance = log_base, degrees, phase, chance
        self._steps = 0

    def evaluate(self, node: Node) -> Value | None:
        """None where the expression has no finite value, or takes too long."""
        self._steps = 0
        try:
            value = self._value(node)
            value = value if isinstance(value, Matrix) else float(value)
        except (ArithmeticError, ValueError):
            return None
        is_finite = all(map(math.isfinite, value.cells)) if isinstance(value, Matrix) else math.isfinite(value)
        return value if is_finite else None

    def guesses_product(self, node: Node) -> bool:
        """Whether it multiplies cell by cell for want of a matrix product, where `×` may mean the cross product."""
        operands = (map(self.evaluate, part.args) for part in walk(node) if part.op == "mul")
        return any(isinstance(a, Matrix) and isinstance(b, Matrix) and a.width != b.height for a, b in operands)

    @property
    def gave_up(self) -> bool:
        """Whether the last expression took too long."""
        return self._steps > MAX_STEPS

    def _value(self, node: Node) -> Value:
        op, args = node.op, node.args
        self._steps += 1
        if op == "var" or op == "sym":
            if (value := self.values.get(node.name)) is None:
                raise ValueError("a name has no value")
            return self._element(value, args) if args and isinstance(value, Matrix) else value
        if op == "num":
            return float(node.name)
        if self._steps > MAX_STEPS:
            raise ValueError("it takes too long")
        if operation := _ARITHMETIC.get(op):
            left, right = self._value(args[0]), self._value(args[1])
            if isinstance(left, float) and isinstance(right, float):
                return operation(left, right)
            if Fraction in map(type, (left, right)):
                return exactly(operation, left, right)
            return _ON_MATRICES[op](left, right) if op in _ON_MATRICES else each(operation, left, right)
        if op in _UNARY:
            return each(_UNARY[op], self._value(args[0]))
        if op not in _METHODS:
            raise ValueError("it has no value of its own")
        return _METHODS[op](self, node)

    def _function_of(self, variable: Node, body: Node) -> Callable[[float], Value]:
        outer, inner = self.values, dict(self.values)

        def function(x: float) -> Value:
            self.values, inner[variable.name] = inner, x
            try:
                return self._value(body)
            finally:
                self.values = outer

        return function

    def _real_function(self, variable: Node, body: Node) -> calculus.Function:
        function = self._function_of(variable, body)
        return lambda x: scalar(function(x))

    def _alias(self, node: Node) -> Value:
        return self._value(node.args[0])

    def _const(self, node: Node) -> Value:
        return CONSTANTS[node.name]

    def _element(self, value: Matrix, indices: tuple[Node, ...]) -> Value:
        places = [int(scalar(self._value(index))) for index in indices]
        if value.is_vector and 0 <= places[-1] < len(value.cells):
            return value.cells[places[-1]]
        if value.is_vector or not all(
            0 <= at < end for at, end in zip(places, (value.height, value.width), strict=False)
        ):
            raise ValueError("an index is out of range")
        row = value.rows()[places[0]]
        return row[places[1]] if len(places) > 1 else Matrix(row)

    def _call(self, node: Node) -> Value:
        name, values = node.name, [*map(self._value, node.args)]
        if not takes(name, len(values)):
            raise ValueError("the function takes other arguments")
        if name == "log" and len(values) == 1:
            values.append(self.log_base)
        if self.degrees and name in TRIGONOMETRIC:
            values = [each(math.radians, value) for value in values]
        result = FUNCTIONS[name](*values)
        return each(math.degrees, result) if self.degrees and name in INVERSE_TRIGONOMETRIC else result

    def _unknown(self, node: Node) -> Value:
        return each(_arbitrary(node.name, len(node.args), self.phase), *map(self._value, node.args))

    def _probability(self, node: Node) -> Value:
        if self.chance is None:
            raise ValueError("no distribution is given")
        return self.chance(node, self.values)

    def _transpose(self, node: Node) -> Value:
        value = self._value(node.args[0])
        return value.transposed() if isinstance(value, Matrix) else value

    def _pm(self, node: Node) -> Value:
        *centre, spread = (scalar(self._value(arg)) for arg in node.args)
        return Matrix((sum(centre) + abs(spread), sum(centre) - abs(spread)))

    def _list(self, node: Node) -> Value:
        rows = [cells(self._value(arg)) for arg in node.args]
        if len({len(row) for row in rows}) != 1 or node.name == "⦃":
            raise ValueError("the rows differ in length")
        return Matrix(tuple(cell for row in rows for cell in row), len(rows[0]))

    def _relation(self, node: Node) -> Value:
        if node.name not in _COMPARISONS:
            raise ValueError("it is no comparison")
        return each(lambda a, b: float(_COMPARISONS[node.name](a, b)), *map(self._value, node.args))

    def _cases(self, node: Node) -> Value:
        for value, condition in zip(node.args[::2], node.args[1::2], strict=True):
            if condition is NOTHING or scalar(self._value(condition)):
                return self._value(value)
        return 0.0

    def _sum(self, node: Node) -> Value:
        index, first, last, body = node.args
        if last.name == "inf" and first is not NOTHING:
            return calculus.endless_sum(self._real_function(index, body), scalar(self._value(first)))
        return reduce(partial(each, operator.add), [0.0, *self._terms(node)])

    def _prod(self, node: Node) -> Value:
        return reduce(matrix.product, [1.0, *self._terms(node)])

    def _terms(self, node: Node) -> list[Value]:
        index, first, last, body = node.args
        if index is NOTHING:
            return list(cells(self._value(body)))
        if first is NOTHING or last is NOTHING:
            span = range(self._length(index, body))
        else:
            span = range(round(scalar(self._value(first))), round(scalar(self._value(last))) + 1)
        if span.stop - span.start > MAX_STEPS:
            raise ValueError("it has too many terms")
        return list(map(self._function_of(index, body), map(float, span)))

    def _length(self, index: Node, body: Node) -> int:
        for part in walk(body):
            value = self.values.get(part.name) if part.op == "var" and index in part.args else None
            if isinstance(value, Matrix):
                if value.is_vector:
                    return len(value.cells)
                return value.height if part.args[0] == index else value.width
        return UNSTATED_LENGTH

    def _deriv(self, node: Node) -> Value:
        body, variable, *place = node.args
        at = self._value(place[0] if place else variable)
        return calculus.derivative(self._real_function(variable, body), scalar(at))

    def _integral(self, node: Node) -> Value:
        values = tuple(self.values.items())
        value, steps = self._integrated(node, values, self.log_base, self.degrees, self.phase, self.chance)
        self._steps += steps
        if value is None or self.gave_up:
            raise ValueError("the integral has no value")
        return value

    @staticmethod
    @lru_cache(maxsize=1024)
    def _integrated(node: Node, values: tuple[tuple[str, Value], ...], *conventions: Any) -> tuple[float | None, int]:
        """The value, and the steps that it took. Cached, as one integral is part of many sides and of their slips."""
        world, (variable, lower, upper, body) = World(dict(values), *conventions), node.args
        try:
            ends = scalar(world._value(lower)), scalar(world._value(upper))
            return calculus.integral(world._real_function(variable, body), *ends), world._steps
        except (ArithmeticError, ValueError):
            return None, world._steps

    def _limit(self, node: Node) -> Value:
        body, approach = node.args
        if approach.name != "→":
            raise ValueError("the limit says no target")
        variable, target = approach.args
        return calculus.limit(self._real_function(variable, body), scalar(self._value(target)))


_METHODS: dict[str, Callable[[World, Node], Value]] = {op: getattr(World, f"_{op}") for op in _EVALUATED}
