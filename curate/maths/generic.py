"""Reads two expressions as statements about arbitrary numbers, functions and events, and tests them."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from curate.maths.numeric import chance
from curate.maths.numeric.evaluate import UNSTATED_LENGTH, World, scatter
from curate.maths.numeric.matrix import Matrix, Value, close
from curate.maths.semantics.quantities import label, quantity
from curate.maths.semantics.reference import Variable
from curate.maths.syntax.tree import (
    NOTHING,
    ONE,
    Node,
    Unreadable,
    head,
    is_name,
    names,
    number,
    rewrite,
    substitute,
    symbol,
    uses,
    walk,
)
from curate.maths.verdict import Counterexample

_MOMENTS = ("mean", "Var", "Cov", "SD")
_NEED_SHAPES = ("norm", "det", "trace", "inv", "diag", "dot", "softmax", "len", "uniform", "normal")
_SAME_IN_ONE_DIMENSION = ("norm", "trace", "inv", "dot")
_LENGTH = number(UNSTATED_LENGTH)
_REGIONS = ((0.15, 0.85), (0.15, 0.85), (1.2, 3.0), (1.2, 3.0))


class Pair:
    """Two sides that may be equal whatever their variables are. Raises Unreadable where that has no meaning."""

    def __init__(self, left: Node, right: Node, declared: Mapping[str, Variable] | None = None) -> None:
        self.declared = declared or {}
        parts = [*walk(left), *walk(right)]
        counters = {part.args[0] for part in parts if part.op in ("sum", "prod")}
        self._families = {
            head(part).name
            for part in parts
            if part.op == "index" and (counters & set(walk(part.args[1])) or uses(part.args[1], "add", "sub"))
        }
        # What holds for all vectors and matrices holds for 1 × 1 ones, so those can refute a step but not prove it.
        self.is_flattened = not self.declared and not self._families and any(map(_has_shape, parts))
        self._argument = _argument(parts)
        self._dependent = _dependent(parts, self._argument)
        self.left, self.right = self._convert(left, {}), self._convert(right, {})
        self._parts = [*walk(self.left), *walk(self.right)]
        self.tolerance = 1e-4 if any(part.op in ("deriv", "integral", "limit") for part in self._parts) else 1e-8

    def _convert(self, node: Node, bound: dict[Node, Node]) -> Node:
        return rewrite(node, lambda part: self._replacement(part, bound))

    def _replacement(self, node: Node, bound: dict[Node, Node]) -> Node | None:
        op, args, name = node
        if node in bound:
            return bound[node]
        if op in ("sum", "prod", "integral", "limit"):
            return self._binder(node, bound)
        if op == "deriv":
            body, variable = args
            return Node("deriv", (self._convert(body, bound), self._variable(variable, bound)))
        if self.is_flattened and (flat := self._flattened(node, bound)):
            return flat
        if op == "pow" and args[0].op == "index" and not is_name(args[0]) and args[0].args[0].op != "call":
            return self._between_limits(node, bound)
        if (order := _primes(node)) is not None:
            primed = self._primed(node, order, bound)
            return _standing_for(node, primed) if is_name(node) else primed
        if chance.is_probability(node):
            return chance.probability(node, bound)
        if op == "apply" and is_name(node):
            return self._unknown(label(args[0]), node, args[1:], bound)
        if op == "index" and is_name(node) and head(node).name in self._families:
            subscripts = args[1].args if args[1].op == "list" else args[1:]
            return self._unknown(label(args[0]) + "_", node, subscripts, bound)
        if op == "mul" and args[0] == Node("transpose", args[1:]) and args[1].name in self._families:
            return _standing_for(node, self._over_family(args[1], lambda item: Node("pow", (item, number(2))), bound))
        if is_name(node):
            return self._leaf(node, bound)
        needs_shapes = op == "transpose" or (op == "call" and name in _NEED_SHAPES)
        if op in ("grad", "best", "diff", "given", "index", "apply", "not", "pm") or (
            needs_shapes and not self.declared and not uses(args[0], "list")
        ):
            raise Unreadable("it needs more than the formula says")
        return None

    def _flattened(self, node: Node, bound: dict[Node, Node]) -> Node | None:
        op, args, name = node
        if node == symbol("I"):
            return _standing_for(node, ONE)
        if op == "grad" and NOTHING not in args and not name:
            if any(part.op == "index" and args[1] in walk(part.args[1]) for part in walk(args[0])):
                raise Unreadable("a subscript may be an argument")
            return Node("deriv", (self._convert(args[0], bound), self._variable(args[1], bound)))
        if _has_shape(node) and op != "grad":
            return Node(op, tuple(self._convert(arg, bound) for arg in args), name)
        return None

    def _between_limits(self, node: Node, bound: dict[Node, Node]) -> Node:
        """`[F(x)]_a^b` is F(b) - F(a)."""
        (body, lower), upper = node.args[0].args, node.args[1]
        letters = [name for name in names(body) if name not in ("e", "π", *names(lower), *names(upper))]
        if len(letters) != 1 or lower.op == "relation" or (upper.name == "2" and is_name(lower)):
            raise Unreadable("it does not say what varies")
        ends = (substitute(body, {symbol(letters[0]): end}) for end in (upper, lower))
        return _standing_for(node, self._convert(Node("sub", tuple(ends)), bound))

    def _leaf(self, node: Node, bound: dict[Node, Node]) -> Node:
        if node.op == "sym" and node.name in ("e", "π") and node.name not in self.declared:
            return Node("const", (), node.name)
        if node.name.endswith("_bar") and node.name.removesuffix("_bar") in self._families:
            letter = symbol(node.name.removesuffix("_bar"))
            return _standing_for(node, Node("div", (self._over_family(letter, lambda item: item, bound), _LENGTH)))
        if node in self._dependent:
            # The argument is a variable of its own, even where it is this letter with a prime.
            return Node("unknown", (self._variable(self._argument, bound),), quantity(label(node), node))
        return self._variable(node, bound)

    def _variable(self, node: Node, bound: dict[Node, Node]) -> Node:
        if not is_name(node) or head(node).name in self._families:
            raise Unreadable("it needs more than the formula says")
        return bound.get(node) or Node("var", (), quantity(label(node), node))

    def _unknown(self, name: str, origin: Node, arguments: tuple[Node, ...], bound: dict[Node, Node]) -> Node:
        return Node("unknown", tuple(self._convert(arg, bound) for arg in arguments), quantity(name, origin))

    def _over_family(self, letter: Node, term: Callable[[Node], Node], bound: dict[Node, Node]) -> Node:
        index = symbol("ι")
        return self._convert(Node("sum", (index, NOTHING, NOTHING, term(Node("index", (letter, index))))), bound)

    def _binder(self, node: Node, bound: dict[Node, Node]) -> Node:
        if node.op == "limit":
            body, approach = node.args
            if approach.name != "→":
                raise Unreadable("the limit says no target")
            index, ends = approach.args[0], approach.args[1:]
        else:
            index, first, last, body = node.args
            if index is NOTHING or (node.op == "integral" and first is NOTHING):
                raise Unreadable("it does not say what varies")
            ends = (first, last) if NOTHING not in (first, last) else (ONE, _LENGTH)
            if NOTHING in (first, last) and not uses(body, "index", "apply"):
                raise Unreadable("it does not say what varies")
        counter = Node("sym", (), quantity("#" + label(index), index))
        ends, body = tuple(self._convert(end, bound) for end in ends), self._convert(body, {**bound, index: counter})
        if node.op == "limit":
            return Node("limit", (body, Node("relation", (counter, *ends), "→")), node.name)
        return Node(node.op, (counter, *ends, body))

    def _primed(self, node: Node, order: int, bound: dict[Node, Node]) -> Node:
        """`f'(g(x))` is the slope of f at g(x); `(uv)'` is the slope along the argument."""
        function, place = (node.args[0], node.args[1:]) if node.op == "apply" else (node, ())
        for _ in range(order):
            function = function.args[0]
        if len(place) > 1 or not (
            place or function in self._dependent or not is_name(function) or function.op == "apply"
        ):
            raise Unreadable("the prime may not be a derivative")
        variable = Node("sym", (), quantity("#", self._argument)) if place else self._variable(self._argument, bound)
        body = (
            Node("unknown", (variable,), quantity(label(function), function))
            if place
            else self._convert(function, bound)
        )
        for _ in range(order - 1):
            body = Node("deriv", (body, variable))
        return Node("deriv", (body, variable, *(self._convert(arg, bound) for arg in place)))

    @cached_property
    def _kinds(self) -> tuple[str, ...]:
        """The assumptions that a note may leave unsaid."""
        if any(part.op == "probability" for part in self._parts):
            # Whoever writes `P(A ∩ B)` does not take A and B to be exclusive.
            has_joint = any(part.op in ("given", "list") or part.name == "∩" for part in self._parts)
            return chance.KINDS[:2] if has_joint else chance.KINDS
        has_covariance = any(part.name == "Cov" for part in walk(self.right))
        return chance.KINDS[:2] if len(self._random) > 1 and not has_covariance else chance.KINDS[:1]

    @cached_property
    def _random(self) -> list[str]:
        inside = [arg for part in self._parts if part.op == "call" and part.name in _MOMENTS for arg in part.args]
        alone = {arg.name for arg in inside if arg.op == "var"}
        found = dict.fromkeys(name for arg in inside for name in names(arg, "var"))
        return [name for name in found if name in alone or name[0] in "XYZWxyzε"]

    @cached_property
    def _whole(self) -> set[str]:
        counted = [arg for part in self._parts if part.op in ("sum", "prod") for arg in part.args[1:3]]
        counted += [part for part in self._parts if part.op == "factorial" or part.name == "binom"]
        return {name for node in counted for name in names(node, "var")}

    def _value(self, name: str, point: int, kind: str) -> Value:
        if name in self.declared and name not in self._random:
            return self.declared[name].sample(name, point)
        if name in self._random:
            stride = 3 ** self._random.index(name) if kind == "independent" else 1
            period = 3 if kind == "independent" else 27
            return Matrix(tuple(round(3 * scatter(name, point, at // stride % period), 1) for at in range(27)))
        if self._families and (name in self._whole or name in ("n", "N", "m")):
            return float(UNSTATED_LENGTH)
        if self._families and name in ("i", "j", "k"):
            return 1.0 + point % 2
        if name in self._whole or (self._whole and name in ("n", "k")):
            return float(point + (6 if name in ("n", "N") else 2 + int(scatter(name) * 2)))
        low, high = _REGIONS[point]
        return round(low + (high - low) * scatter(name, point), 2)

    def worlds(self, kind: str, log_base: float = math.e) -> Iterator[World]:
        variables = dict.fromkeys(part.name for part in self._parts if part.op == "var")
        events = sorted({part.name for part in self._parts if part.op == "event"})
        if len(events) > chance.MAX_VARIABLES or len(self._random) > 3:
            return
        for point in range(len(_REGIONS)):
            world = World(_apart({name: self._value(name, point, kind) for name in variables}), log_base)
            world.chance = chance.Joint(events, kind, point) if events else None
            yield world

    def _outcomes(self, kind: str, log_base: float = math.e) -> Iterator[tuple[World, Value, Value]]:
        for world in self.worlds(kind, log_base):
            left = world.evaluate(self.left)
            right = None if left is None else world.evaluate(self.right)
            if left is not None and right is not None:
                yield world, left, right
            elif world.gave_up and any(part.op == "integral" for part in self._parts):
                # Quadrature takes as many steps in every world.
                return

    @cached_property
    def outcomes(self) -> list[tuple[World, Value, Value]]:
        """Both sides' values, wherever both have one and nothing is assumed."""
        return list(self._outcomes(self._kinds[0]))

    @cached_property
    def equal(self) -> bool | None:
        """True if equal under some convention, False if they differ everywhere, else None."""
        matches = [close(left, right, self.tolerance) for _, left, right in self.outcomes]
        if len(matches) < 2:
            return None
        if any(matches):
            return True if sum(matches) >= 2 else None
        bases = (2.0, 10.0) if any(part.name == "log" for part in self._parts) else ()
        for convention in [*((kind, math.e) for kind in self._kinds[1:]), *((self._kinds[0], base) for base in bases)]:
            outcomes = self._outcomes(*convention)
            matches = [close(left, right, self.tolerance) for _, left, right in outcomes if not close(left, 0.0)]
            if len(matches) >= 2 and all(matches):
                return True
        return False

    def counterexample(self, blame_left: bool = False) -> Counterexample:
        world, left, right = self.outcomes[0]
        shown = {Node("var", (), name): value for name, value in world.values.items() if name not in self._random}
        return Counterexample(shown, *((left, right) if blame_left else (right, left)))


def _apart(values: dict[str, Value]) -> dict[str, Value]:
    """Two letters that drew the same number would hide a slip of one for the other."""
    result: dict[str, Value] = {}
    for name, value in values.items():
        while isinstance(value, float) and not value.is_integer() and value in result.values():
            value = round(value + 0.03, 2)
        result[name] = value
    return result


def _has_shape(node: Node) -> bool:
    """Whether it acts on a vector or matrix whose cells are not written out."""
    is_operation = node.op in ("transpose", "grad") or (node.op == "call" and node.name in _SAME_IN_ONE_DIMENSION)
    return is_operation and not any(part.op == "list" for part in walk(node))


def _standing_for(written: Node, meaning: Node) -> Node:
    """Evaluates as `meaning`, and is written and repaired as one name."""
    return Node("alias", (meaning,), quantity(label(written), written))


def _primes(node: Node) -> int | None:
    inner = node.args[0] if node.op == "apply" else node
    order = 0
    while inner.op == "prime":
        inner, order = inner.args[0], order + 1
    return order or None


def _argument(parts: list[Node]) -> Node:
    """The variable that primes refer to."""
    stated = [part.args[1] for part in parts if part.op == "deriv"]
    called = [part.args[1] for part in parts if part.op == "apply" and part.args[1].op == "sym"]
    return next(iter(stated + called), symbol("x"))


def _dependent(parts: list[Node], argument: Node) -> set[Node]:
    """Letters that stand for functions: the `y` of `dy/dx`, and the `u` of `u'` beside `(uv)'`."""
    found = {part.args[0] for part in parts if part.op == "deriv" and part.args[0].op == "sym"}
    if any(part.op in ("prime", "deriv") and not is_name(part.args[0]) for part in parts):
        found |= {part.args[0] for part in parts if part.op == "prime" and part.args[0].op == "sym"}
    return found - {argument}


def quantities(node: Node) -> set[str]:
    """What a converted expression depends on."""
    return {part.name for part in walk(node) if part.op in ("var", "unknown", "event")}
