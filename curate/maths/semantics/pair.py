"""Two sides that may be equal whatever their names stand for, tried on samples that follow the types."""

import math
import operator
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from curate.maths.numeric import chance
from curate.maths.numeric.compare import Goal, Trial, goal, passes, trials_of
from curate.maths.numeric.evaluate import World, scatter
from curate.maths.numeric.matrix import Matrix, Value, close, each
from curate.maths.semantics.general import LENGTH, General
from curate.maths.semantics.quantities import MOMENTS
from curate.maths.semantics.reference import sample
from curate.maths.semantics.scope import Scope
from curate.maths.semantics.variable import Variable
from curate.maths.syntax.tree import ONE, Node, factors, head, names, origin, walk

_REGIONS = ((0.15, 0.85), (1.2, 3.0), (0.15, 0.85), (1.2, 3.0))
_ROUND = ((2, 3, 5, 4, 7, 6, 8, 9), (0.5, 0.2, 0.4, 0.1, 0.3, 0.8, 0.6, 0.7))
_MOST_RANDOM = 3
_BLIND_TO_SIGN = ("abs", "sqrt", "sign", "max", "min", "relu")


class Pair:
    """`declared` gives some of the names a pack's variables, with their shapes."""

    def __init__(self, left: Node, right: Node, scope: Scope, declared: Mapping[str, Variable] | None = None) -> None:
        self.scope, self.declared = scope, declared or {}
        general = General((left, right), scope, bool(declared))
        self.left, self.right, self.has_tensors = general.read(left), general.read(right), general.has_tensors
        self._parts = [*walk(self.left), *walk(self.right)]
        self._ops = {part.op for part in self._parts}
        self._variables = {part.name: part for part in self._parts if part.op == "var" and part is not LENGTH}
        self.tolerance = 1e-8 if self._ops.isdisjoint(("deriv", "integral", "limit")) else 1e-4

    @cached_property
    def is_equal(self) -> bool | None:
        """True under some convention, False if they differ wherever both have a value, and else None."""
        matches: list[bool] = []
        for world, wanted in trials_of(self.left, self._worlds()):
            if (match := passes(self.right, (world, wanted), self.tolerance)) is not None:
                matches.append(match)
            # Two matches settle it, and so does a mismatch in both of the first two worlds, one from each range.
            if sum(matches) == 2 or world.gave_up or (matches == [False, False] and world.phase == 1):
                break
        if len(matches) < 2 or any(matches):
            # Roots and absolute values agree in some ranges only.
            return True if sum(matches) == 2 else None
        return any(self._holds(log_base=base) for base in self.log_bases[1:])

    @property
    def log_bases(self) -> tuple[float, ...]:
        return (math.e, 2.0, 10.0) if any(part.name == "log" for part in self._parts) else (math.e,)

    def trials(self, log_base: float = math.e) -> Iterator[Trial]:
        """The left side's values in every range and, where signs matter, with the names negative too."""
        for negative in ((), *self._negatives):
            yield from trials_of(self.left, self._worlds(log_base=log_base, negative=negative))

    @property
    def _negatives(self) -> list[list[str]]:
        """The names to try below zero, all at once and one by one, if some part is blind to their signs."""
        is_blind = any(part.op == "call" and part.name in _BLIND_TO_SIGN for part in self._parts)
        return [[*self._variables], *([name] for name in self._variables)] if is_blind else []

    @property
    def has_lone_name(self) -> bool:
        """Whether some name is written only once, outside calculus.

        It cannot cancel, so the sides need not be tried.
        """
        written = Counter(part.name for part in self._parts if part.op in ("var", "unknown") and part is not LENGTH)
        return 1 in written.values() and "deriv" not in self._ops and "limit" not in self._ops

    @cached_property
    def may_be_assumed(self) -> bool:
        """Whether they are equal under what a page may leave to its words: independence, exclusion, or a sign."""
        # Whoever writes `P(A ∩ B)` does not take A and B to be exclusive.
        has_joint = bool(self._ops & {"given", "list"}) or any(part.name == "∩" for part in self._parts)
        kinds = (
            chance.KINDS[1 : 3 - has_joint]
            if "probability" in self._ops
            else chance.KINDS[1:2] * bool(self._random[1:])
        )
        return any(self._holds(kind) for kind in kinds) or any(self._holds(negative=some) for some in self._negatives)

    @property
    def is_of_numbers(self) -> bool:
        """Whether all names are ordinary numbers.

        `i` may be imaginary, `z̄` a conjugate, `d` an operator, and an undefined command anything at all.
        """
        letters = {head(origin(part)).name: part for part in self._variables.values()}
        is_index = any(part.op == "unknown" and part.name.endswith("_") for part in self._parts)
        doubtful = {"D", "Δ", "δ", *(() if "c" in letters else "d"), *(() if is_index else "ij")}.difference(
            self._counted
        )
        bare = {name for name, part in letters.items() if origin(part).op == "sym"}
        # Nobody raises to the power 1, so in a formula with `x^1` the superscripts are labels, not powers.
        is_counted = any(part.op == "pow" and part.args[0].op == "var" and part.args[1] == ONE for part in self._parts)
        return (
            doubtful.isdisjoint(bare)
            and not is_counted
            and not any(part.op == "relation" and part.name == "=" and "cases" not in self._ops for part in self._parts)
            and not ({f"{name}_bar" for name in bare & {*"zw"}} & bare)
            and not any(name.startswith("\\") for name in letters)
            and all(self.scope.type_of(origin(part)) != "other" for part in letters.values())
        )

    @property
    def has_capital_product(self) -> bool:
        """Whether capitals are multiplied together, and so may be matrices."""
        products = (factors(part) for part in self._parts if part.op == "mul")
        return any(sum(each.op == "var" and each.name[0].isupper() for each in found) > 1 for found in products)

    @property
    def may_have_matrices(self) -> bool:
        """Whether capitals are multiplied or inverted. Those of `E[XY]` are random numbers."""
        inverted = (part.args[0] for part in self._parts if part.op == "pow" and part.args[1] == Node("neg", (ONE,)))
        has_inverse = any(base.op == "var" and base.name[0].isupper() for base in inverted)
        return not self._random and (has_inverse or self.has_capital_product)

    @property
    def lost(self) -> tuple[Node, ...]:
        """The variables of the left side that the right one lacks."""
        right = set(walk(self.right))
        return tuple(dict.fromkeys(part for part in walk(self.left) if part.op == "var" and part not in right))

    def wanting(self, side: Node) -> Goal:
        return goal(side, self._worlds(), self.tolerance)

    def round_worlds(self) -> Iterator[World]:
        """Small, round values first, for a counterexample."""
        for values in _ROUND:
            world = self._world(0, "dependent")
            plain = [name for name in self._variables if isinstance(world.values[name], float)]
            free = [name for name in plain if name not in self.declared and not self._is_whole(name)]
            world.values.update(zip(free, map(float, values), strict=False))
            yield world
        yield from self._worlds()

    def _holds(self, kind: str = "dependent", log_base: float = math.e, negative: Sequence[str] = ()) -> bool:
        wanted = goal(self.left, self._worlds(kind, log_base, negative), self.tolerance)
        return wanted.is_met_by(self.right) and not all(close(value, 0.0) for _, value in wanted.trials)

    def _worlds(
        self, kind: str = "dependent", log_base: float = math.e, negative: Sequence[str] = ()
    ) -> Iterator[World]:
        is_feasible = len(self._events) <= chance.MAX_VARIABLES and len(self._random) <= _MOST_RANDOM
        for point in range(len(_REGIONS) * is_feasible):
            world = self._world(point, kind, log_base)
            world.values.update({name: each(operator.neg, world.values[name]) for name in negative})
            yield world

    def _world(self, point: int, kind: str, log_base: float = math.e) -> World:
        length = chance.VALUES if self._events else 3 + point % 3
        values: dict[str, Value] = {LENGTH.name: float(length)}
        sizes = [name for name in self._counted if name in self._variables] + [
            name for name in "nNm" if name in self._variables
        ]
        for name in self._variables:
            value = float(length) if sizes[:1] == [name] and LENGTH in self._parts else self._value(name, point, kind)
            # Two letters that drew the same number would hide a slip of one for the other.
            while isinstance(value, float) and value in [
                drawn for other, drawn in values.items() if other != LENGTH.name
            ]:
                value = value + 1 if value.is_integer() else round(value + 0.03, 2)
            values[name] = value
        joint = chance.Joint(self._events, kind, point) if self._events else None
        return World(values, log_base, phase=point, chance=joint)

    def _value(self, name: str, point: int, kind: str) -> Value:
        if name in self._random:
            stride, period = (3 ** self._random.index(name), 3) if kind == "independent" else (1, 27)
            return Matrix(tuple(round(0.2 + 3 * scatter(name, point, at // stride % period), 1) for at in range(27)))
        if name in self.declared:
            return sample(self.declared[name], name, point)
        if self._is_whole(name):
            return float(point + (6 if name in "nN" else 2 + int(scatter(name) * 2)))
        low, high = _REGIONS[point]
        return round(low + (high - low) * scatter(name, point), 2)

    def _is_whole(self, name: str) -> bool:
        return name in self._counted or self.scope.type_of(origin(self._variables[name])) == "whole"

    @cached_property
    def _counted(self) -> dict[str, None]:
        """The names that their use shows to be whole numbers."""
        ends = [arg for part in self._parts if part.op in ("sum", "prod") for arg in part.args[2:0:-1]]
        ends += [part for part in self._parts if part.op == "factorial" or part.name in ("binom", "floor", "ceil")]
        ends += [part.args[1] for part in self._parts if part.op == "pow" and part.args[0].op == "neg"]
        return dict.fromkeys(name for node in ends for name in names(node, "var"))

    @cached_property
    def _events(self) -> list[str]:
        return sorted({part.name for part in self._parts if part.op == "event"})

    @cached_property
    def _random(self) -> list[str]:
        inside = [arg for part in self._parts if part.op == "call" and part.name in MOMENTS for arg in part.args]
        alone = {arg.name for arg in inside if arg.op == "var"}
        found = dict.fromkeys(name for arg in inside for name in names(arg, "var"))
        return [name for name in found if name in alone or name.split()[-1][0] in "XYZWxyzε"]
