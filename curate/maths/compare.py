"""Compares a note's formula with a reference, whether that comes from a pack or from another note."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from curate.maths.evaluate import World
from curate.maths.matrix import Matrix, Value, close
from curate.maths.quantities import (
    Quantity,
    key,
    quantity,
    variables,
    with_constants_named,
    with_scores_named,
    with_variables,
)
from curate.maths.reference import POINTS, Reference
from curate.maths.repair import Repair, repairs
from curate.maths.tree import Node, head, is_name, names, rewrite, size, uses, walk
from curate.maths.verdict import Counterexample

Binding = dict[Quantity, str]

_RESULT = "="
_LARGEST_NAME = 8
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


class Claim:
    """`left = right`, or a lone `right`, in every reading."""

    def __init__(self, left: list[Node], right: list[Node]) -> None:
        self.left, self.right = left, right

    @cached_property
    def subjects(self) -> list[Quantity]:
        """The left side, where it may only name something, as `y`, `E[X]` and `σ^2` do."""
        return [quantity(key(node), node) for node in self.left if is_name(node) or size(node) <= _LARGEST_NAME]

    @cached_property
    def expressions(self) -> list[Node]:
        converted = _converted(self.right)
        return list(dict.fromkeys([*converted, *map(with_scores_named, converted)]))

    @cached_property
    def equations(self) -> list[Node]:
        return _converted([Node("relation", (left, right), "=") for left in self.left for right in self.right][:8])

    def is_about(self, reference: Reference) -> bool:
        """Whether the left side is one of the reference's, and not a special case such as `f(0)`."""
        return any(
            (subject == left or (len(left) > 1 and subject.isalnum() and subject.lower() == left.lower()))
            or (subject.stem == left.stem != "" and _is_general(subject.origin))
            for subject in self.subjects
            for left in reference.left
        )

    def has_new_name(self, reference: Reference) -> bool:
        """Whether the left side is a plain name that the reference has no other use for."""
        taken = {name for others in reference.names.values() for name in others}
        plain = [
            subject for subject in self.subjects if head(subject.origin).op == "sym" and _is_general(subject.origin)
        ]
        return any(subject not in taken and subject.stem.isalpha() for subject in plain[:1])

    def agrees(self, reference: Reference) -> bool:
        """Whether any reading is the reference, with its variables renamed or its terms rearranged."""
        attempts = list(self._attempts(reference))
        if self.left and self.rearranges(reference):
            attempts = [attempt for attempt in attempts if attempt.is_equation]
        attempts += _with_constants_named(attempts)
        return any(
            attempt.holds(attempt.node, binding)
            for freely in (False, True)
            for attempt in attempts
            if not (freely and attempt.has_own_names and self.left)
            for binding in attempt.bindings(freely)
        )

    def restates(self, reference: Reference) -> bool:
        """Whether it agrees with the reference under the reference's own names."""
        attempts = (attempt for attempt in self._attempts(reference) if attempt.recognised)
        return any(attempt.holds(attempt.node, binding) for attempt in attempts for binding in attempt.bindings())

    def mismatch(self, reference: Reference) -> Mismatch | None:
        """How the reading that fits the reference best differs from it."""
        as_subject = not self.left or self.is_about(reference) or not self._rearranges(reference)
        attempts = [attempt for attempt in self._attempts(reference) if attempt.is_equation != as_subject]
        found = [mismatch for attempt in attempts if (mismatch := attempt.mismatch())]
        instances = (attempt.mismatch() for attempt in _with_constants_named(attempts))
        if not any(mismatch.repair for mismatch in found):
            found += [mismatch for mismatch in instances if mismatch and mismatch.repair]
        return max(found, key=lambda mismatch: mismatch.rank, default=None)

    def rearranges(self, reference: Reference) -> bool:
        return not self.is_about(reference) and self._rearranges(reference)

    def _rearranges(self, reference: Reference) -> bool:
        return any(attempt.is_equation for attempt in self._attempts(reference))

    def _attempts(self, reference: Reference) -> Iterator["_Attempt"]:
        subject = next((name for name in self.subjects if name.origin.op != "sym"), None)
        if not self.left or any(map(is_name, self.left)) or self.is_about(reference):
            fitting = [node for node in self.expressions if len(variables(node)) <= len(reference.known)]
            attempts = [_Attempt(reference, node, _roles(subject, reference)) for node in fitting]
            # Where the reference knows `TP`, reading it as `T * P` is not sensible.
            known = [name.lower() for attempt in attempts if attempt.recognised for name in attempt.variables]
            letters = {letter for name in known if len(name) > 1 and name.isalpha() for letter in name}
            yield from (
                each for each in attempts if each.recognised or letters.isdisjoint(map(str.lower, each.variables))
            )
        for node in self.equations:
            if any(name in reference.left for name in variables(node)):
                attempt = _Attempt(reference, node, {}, is_equation=True)
                if attempt.recognised and len(attempt.variables) > 2:
                    yield attempt


def _with_constants_named(attempts: list["_Attempt"]) -> list["_Attempt"]:
    plain = (attempt for attempt in attempts if not attempt.is_equation)
    return [_Attempt(attempt.reference, node, {}) for attempt in plain for node in with_constants_named(attempt.node)]


def _unique(items: Iterator[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    seen = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item


def _converted(readings: list[Node]) -> list[Node]:
    return list(dict.fromkeys(with_variables(node, opaque) for node in readings for opaque in (False, True)))


def _is_general(left: Node) -> bool:
    """Whether a left side has only names for arguments, as `f(x | μ, σ^2)` has and `f(0)` and `f(2x)` have not."""
    arguments = left.args[1:] if left.op == "apply" else left.args if left.op == "call" else ()
    first = arguments[0].args[0] if arguments and arguments[0].op == "given" else Node("list", arguments[:1])
    is_instance = any(part.op == "num" for item in first.args if item.op != "index" for part in walk(item))
    is_worked = any(uses(argument, "add", "sub", "mul", "div", "neg", "call") for argument in arguments)
    return not (is_instance or is_worked or (left.op == "index" and left.args[1].op == "num"))


def _roles(subject: Quantity | None, reference: Reference) -> dict[str, str]:
    """`KL(q‖p)` says that the note's q plays the part of the reference's p."""

    def arguments(node: Node) -> list[str]:
        inner = [part for arg in node.args[1:] for part in walk(arg) if part.op not in ("given", "list")]
        return [key(part) for part in inner] if node.op == "apply" and all(map(is_name, inner)) else []

    for left in reference.left if subject else ():
        theirs, ours = arguments(left.origin), arguments(subject.origin) if subject else []
        if len(theirs) == len(set(ours)) > 1 and all(name in reference.known for name in theirs):
            return {name.lower(): role for name, role in zip(ours, theirs, strict=True)}
    return {}


class _Attempt:
    """One reading of the note, against one reference."""

    def __init__(self, reference: Reference, node: Node, roles: dict[str, str], is_equation: bool = False) -> None:
        self.reference, self.node, self.is_equation = reference, node, is_equation
        self.variables = variables(node)
        self.named = {name: self._named(name, roles) for name in self.variables}
        self.recognised = all(candidates for candidates, _ in self.named.values())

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
        tests = (
            lambda other: other == name,
            lambda other: other.lower() == name.lower(),
            lambda other: other.lower() == stem,
            lambda other: other.stem.lower() == stem,
        )
        for strictness, test in enumerate(tests):
            if found := [variable for variable, others in self.reference.names.items() if any(map(test, others))]:
                # A single letter is pinned only to the variable that it spells, and only if that is in use.
                binds = len(name) > 1 or any(role.lower() == stem and role in self.reference.used for role in found)
                return found, strictness < 3 and binds and all(known[variable].pinned for variable in found)
        return [], False

    def bindings(self, freely: bool = False) -> Iterator[Binding]:
        """Ways to pair the note's variables with the reference's. `freely` respects only the pinned names."""
        is_open = freely or not self.recognised
        found = (
            chosen for pool in self.reference.pools[: None if is_open else 1] for chosen in self._choices(pool, freely)
        )
        return (dict(zip(self.variables, chosen, strict=True)) for chosen in islice(_unique(found), _MAX_BINDINGS))

    def _choices(self, pool: tuple[str, ...], freely: bool) -> Iterator[tuple[str, ...]]:
        """`pool` holds the variables that an unknown name may stand for."""
        options = [
            candidates if candidates and (pinned or not freely) else self._open_to(name, pool)
            for name, (candidates, pinned) in self.named.items()
        ]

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

    def holds(self, node: Node, binding: Binding) -> bool:
        omitted = self.reference.optional.difference(binding.values())
        for base in self._log_bases:
            for left_out in {omitted, frozenset[str]()}:
                forms = range(len(self.reference.forms))
                compared = 0
                alive = list(forms)
                for point in range(POINTS):
                    pairs = self._pairs(node, binding, point, left_out, base, alive)
                    alive = [
                        form
                        for form, got, wanted in pairs
                        if wanted is None or (got is not None and close(got, wanted))
                    ]
                    compared += any(wanted is not None for form, _, wanted in pairs if form in alive)
                    if not alive:
                        break
                if alive and compared >= POINTS // 2:
                    return True
        return False

    def _pairs(
        self, node: Node, binding: Binding, point: int, omitted: frozenset[str], base: float, forms: list[int]
    ) -> list[tuple[int, Value | None, Value | None]]:
        """For each form, what the note gives and what it should give."""
        values, results = self.reference.values(point, omitted, base), self.reference.results(point, omitted, base)
        world = World({name: values[role] for name, role in binding.items() if role in values}, base)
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
        bindings = list(islice(self.bindings(), _MAX_REPAIRED_BINDINGS))
        # A sum over examples is beyond a reference that is written for one example.
        if not bindings or not self._can_index(bindings[0]):
            return None
        binding, repair = self._repaired(bindings)
        form, coverage = self._nearest_form(binding, repair.node if repair else self.node)
        counterexample = self._counterexample(binding, form)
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
            for repair in repairs(self.node, tuple(Node("var", (), name) for name in missing)):
                used = (
                    {name: complete[name] for name in variables(repair.node)} if self.reference.optional else complete
                )
                if (repair.node.op == "relation") == self.is_equation and self.holds(repair.node, used):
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

    def _counterexample(self, binding: Binding, form: int) -> Counterexample | None:
        omitted = self.reference.optional.difference(binding.values())
        for point in range(POINTS):
            for _, got, wanted in self._pairs(self.node, binding, point, omitted, math.e, [form]):
                if got is not None and wanted is not None and not close(got, wanted, 1e-3):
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
