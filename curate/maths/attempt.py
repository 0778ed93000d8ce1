"""Tries one reading of a note's formula against one reference, under each pairing of their variables."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, islice, permutations
from typing import NamedTuple

from curate.maths.numeric.evaluate import World, scatter
from curate.maths.numeric.matrix import Matrix, Value, close
from curate.maths.repair import Repair, repairs
from curate.maths.semantics.quantities import Quantity, variables, with_constants_named
from curate.maths.semantics.reference import POINTS, Reference
from curate.maths.syntax.tree import Node, names, rewrite, size, uses, walk
from curate.maths.verdict import Counterexample

Binding = dict[Quantity, str]

_RESULT = "="
_MAX_BINDINGS = 720
_MAX_REPAIRED_BINDINGS = 6
_LOG_BASES = (math.e, 2.0, 10.0)


class Mismatch(NamedTuple):
    """`recognised`: the reference knows every variable by name. `coverage`: the share of its variables in use."""

    written: Node
    expected: Node
    repair: Repair | None
    counterexample: Counterexample
    recognised: bool
    coverage: float
    subject: Node | None

    @property
    def rank(self) -> tuple[bool, bool, float]:
        return self.recognised, self.repair is not None, self.coverage


class Attempt:
    """One reading of the note, against one reference."""

    def __init__(self, reference: Reference, node: Node, roles: dict[str, str], is_equation: bool = False) -> None:
        self.reference, self.node, self.is_equation = reference, node, is_equation
        self.variables = variables(node)
        self.named = {name: self._named(name, roles) for name in self.variables}
        self.recognised = all(candidates for candidates, _ in self.named.values())
        self._holding: dict[tuple[str, ...], bool] = {}

    @cached_property
    def instances(self) -> list["Attempt"]:
        """The same, with each of its numbers in turn as a variable."""
        nodes = [] if self.is_equation else with_constants_named(self.node)
        return [Attempt(self.reference, node, {}) for node in nodes]

    @property
    def has_own_names(self) -> bool:
        """A formula in the reference's very letters means by them what the reference does."""
        return len(self.variables) > 1 and all(name in self.reference.used for name in self.variables)

    def _named(self, name: Quantity, roles: dict[str, str]) -> tuple[list[str], bool]:
        """The reference's variables that go by this name, and whether the name can mean nothing else."""
        known = self.reference.known
        if self.is_equation and name in self.reference.left:
            return [_RESULT], True
        if name.origin.op == "num":
            return self.reference.used, False
        stem = name.stem.lower()
        if stem in roles and not any(name in self.reference.names[other] for other in self.reference.definitions):
            return [roles[stem]], True
        found, is_loose = self.reference.called(name)
        # A single letter is pinned only to the variable that it spells, and only if that is in use.
        binds = len(name) > 1 or any(role.lower() == stem and role in self.reference.used for role in found)
        return found, bool(found) and not is_loose and binds and all(known[variable].pinned for variable in found)

    def agrees(self, freely: bool = False) -> bool:
        """`freely` respects only the pinned names."""
        is_search = (freely or not self.recognised) and not self.is_equation
        for roles in self._pairings(freely):
            idle = frozenset(compress(roles, self._may_cancel)) if is_search else None
            if idle is not None and not self.reference.may_be_built_from(frozenset(roles), idle):
                continue
            if roles not in self._holding:
                self._holding[roles] = self._holds(self.node, dict(zip(self.variables, roles, strict=True)))
            if self._holding[roles]:
                return True
        return False

    @cached_property
    def _may_cancel(self) -> list[bool]:
        """For each variable, whether it may make no difference, as the n of `n (p / n)` makes none."""
        values: dict[str, Value] = {name: 0.2 + 0.6 * scatter(name) for name in self.variables}
        usual = World(values).evaluate(self.node)
        changed = (World({**values, name: 0.9}).evaluate(self.node) for name in self.variables)
        written = [part.name for part in walk(self.node) if part.op == "var"]
        return [
            written.count(name) > 1 and (usual is None or value is None or close(usual, value))
            for name, value in zip(self.variables, changed, strict=True)
        ]

    def _pairings(self, freely: bool = False) -> Iterator[tuple[str, ...]]:
        """Ways to give each of the note's variables one of the reference's."""
        is_open = freely or not self.recognised
        found = (
            chosen for pool in self.reference.pools[: None if is_open else 1] for chosen in self._choices(pool, freely)
        )
        return islice(_unique(found), _MAX_BINDINGS)

    def _choices(self, pool: tuple[str, ...], freely: bool) -> Iterator[tuple[str, ...]]:
        """`pool` holds the variables that an unknown name may stand for."""
        options = [
            candidates if candidates and (pinned or not freely) else self._open_to(name, pool)
            for name, (candidates, pinned) in self.named.items()
        ]

        if all(choice == options[0] for choice in options):
            return permutations(options[0] if options else (), len(options))

        def extend(chosen: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
            if len(chosen) == len(options):
                yield chosen
                return
            for option in options[len(chosen)]:
                if option not in chosen:
                    yield from extend((*chosen, option))

        possible = len({option for choice in options for option in choice}) >= len(options)
        return extend(()) if possible else iter(())

    def _open_to(self, name: Quantity, pool: tuple[str, ...]) -> list[str]:
        """A letter may rename any variable, but `P(B)` means something of its own."""
        if name.origin.op in ("apply", "call") and uses(name.origin, "add", "sub"):
            return []
        is_probability = name.origin.op == "apply" and name.stem in ("P", "p") and len(self.variables) > 2
        return [role for role in pool if not (is_probability and self.reference.known[role].pinned)]

    @cached_property
    def _log_bases(self) -> tuple[float, ...]:
        return _LOG_BASES if any(name.startswith("log") for name in names(self.node, "call")) else _LOG_BASES[:1]

    def _holds(self, node: Node, binding: Binding) -> bool:
        omitted = self.reference.optional.difference(binding.values())
        for base in self._log_bases:
            if self._holds_with(node, binding, omitted, base) or (
                omitted and self._holds_with(node, binding, frozenset(), base)
            ):
                return True
        return False

    def _holds_with(self, node: Node, binding: Binding, omitted: frozenset[str], base: float) -> bool:
        """Whether one form matches at every point where it has a value."""
        if not self.is_equation:
            first = self._world(binding, 0, omitted, base).evaluate(node)
            if self.reference.rules_out(first, omitted, base):
                return False
        alive: Sequence[int] = range(len(self.reference.forms))
        compared = 0
        for point in range(POINTS):
            pairs = self._pairs(node, binding, point, omitted, base, alive)
            left = [pair for pair in pairs if pair[2] is None or (pair[1] is not None and close(pair[1], pair[2]))]
            if not left:
                return False
            alive = [form for form, _, _ in left]
            compared += any(wanted is not None for _, _, wanted in left)
        return compared >= POINTS // 2

    def _world(self, binding: Binding, point: int, omitted: frozenset[str], base: float) -> World:
        values = self.reference.values(point, omitted, base)
        return World({name: values[role] for name, role in binding.items() if role in values}, base)

    def _pairs(
        self, node: Node, binding: Binding, point: int, omitted: frozenset[str], base: float, forms: Sequence[int]
    ) -> list[tuple[int, Value | None, Value | None]]:
        """For each form, what the note gives and what it should give."""
        world, results = self._world(binding, point, omitted, base), self.reference.results(point, omitted, base)
        if not self.is_equation:
            got = world.evaluate(node)
            return [(form, got, results[form]) for form in forms]
        pairs = []
        for form in forms:
            if (result := results[form]) is not None:
                world.values.update({name: result for name, role in binding.items() if role == _RESULT})
                pairs.append((form, world.evaluate(node.args[-1]), world.evaluate(node.args[0])))
        return pairs

    def mismatch(self) -> Mismatch | None:
        pairings = islice(self._pairings(), _MAX_REPAIRED_BINDINGS)
        bindings = [dict(zip(self.variables, roles, strict=True)) for roles in pairings]
        # A sum over examples is beyond a reference that is written for one example.
        if not bindings or not self._can_index(bindings[0]):
            return None
        binding, repair = self._repaired(bindings)
        form, coverage = self._nearest_form(binding, repair.node if repair else self.node)
        counterexample = self._counterexample(binding, form)
        # A slip may leave it without a value. So may another layout of its matrices, which is no slip.
        if counterexample is None and repair and self.recognised and variables(repair.node) == self.variables:
            counterexample = self._counterexample(binding, form, needs_value=False)
        if counterexample is None:
            return None
        spelling = {role: Node("var", (), name) for name, role in binding.items()}
        expected = rewrite(
            self.reference.forms[form], lambda part: spelling.get(part.name) if part.op == "var" else None
        )
        subject = spelling.get(_RESULT)
        if repair and (not self.is_equation or repair.node.args[0] == self.node.args[0]):
            expected, subject = repair.node.args[1] if self.is_equation else repair.node, None
        return Mismatch(self.node, expected, repair, counterexample, self.recognised, coverage, subject)

    def _can_index(self, binding: Binding) -> bool:
        values = self.reference.values(0)
        sums = [part for part in walk(self.node) if part.op in ("sum", "prod") and part.args[1].op == "nothing"]
        return all(any(isinstance(values.get(binding[name]), Matrix) for name in variables(part)) for part in sums)

    def _repaired(self, bindings: list[Binding]) -> tuple[Binding, Repair | None]:
        for binding in bindings:
            form = self.reference.forms[self._nearest_form(binding, self.node)[0]]
            missing = [name for name in variables(form) if name not in binding.values() and name not in binding]
            complete = {**binding, **{name: str(name) for name in missing}}
            may_omit = not self.reference.optional.isdisjoint(complete.values())
            for repair in repairs(self.node, tuple(Node("var", (), name) for name in missing)):
                used = {name: complete[name] for name in variables(repair.node)} if may_omit else complete
                if (repair.node.op == "relation") == self.is_equation and self._holds(repair.node, used):
                    return binding, repair
        return bindings[0], None

    def _nearest_form(self, binding: Binding, node: Node) -> tuple[int, float]:
        """The form whose variables and size are most like the note's, and the share of its variables in use."""
        bound = set(binding.values()) - {_RESULT}
        needed = [set(variables(form)) - (self.reference.optional - bound) for form in self.reference.forms]
        overlap = [len(bound & wanted) / max(len(bound | wanted), 1) for wanted in needed]
        same_kind = [
            (form.op == "call" and form.name) == (node.op == "call" and node.name) for form in self.reference.forms
        ]
        best = max(
            range(len(needed)),
            key=lambda at: (overlap[at], same_kind[at], -at - abs(size(self.reference.forms[at]) - size(node)) / 2),
        )
        return best, len(bound & needed[best]) / max(len(needed[best]), 1)

    def _counterexample(self, binding: Binding, form: int, needs_value: bool = True) -> Counterexample | None:
        omitted = self.reference.optional.difference(binding.values())
        for point in range(POINTS):
            for _, got, wanted in self._pairs(self.node, binding, point, omitted, math.e, [form]):
                if wanted is not None and (not needs_value if got is None else not close(got, wanted, 1e-3)):
                    values = {
                        **self.reference.values(point, omitted),
                        _RESULT: self.reference.results(point, omitted)[form] or 0.0,
                    }
                    at = {Node("var", (), name): values[role] for name, role in binding.items() if role in values}
                    unused = [
                        name
                        for name in variables(self.reference.forms[form])
                        if name not in {*binding.values(), *omitted}
                    ]
                    return Counterexample(
                        {**{Node("var", (), name): values[name] for name in unused}, **at}, got, wanted
                    )
        return None


def _unique(items: Iterator[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    seen = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item
