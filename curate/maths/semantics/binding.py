"""One reading of a note's formula against one reference, with each of its names given one of the reference's roles."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from curate.maths.numeric.compare import Trial, meets
from curate.maths.numeric.evaluate import World
from curate.maths.numeric.matrix import Matrix, Value, close
from curate.maths.semantics.quantities import QuantityName, variables
from curate.maths.semantics.reference import POINTS, Reference
from curate.maths.syntax.tree import Node, names, size, uses, walk

Roles = dict[QuantityName, str]

# The role of the formula's own value, in an equation that has been rearranged.
RESULT = "="
# A formula of this many nodes does not have the shape of another by chance.
DISTINCTIVE_SIZE = 8
_MOST_BINDINGS = 720
_LOG_BASES = (math.e, 2.0, 10.0)


class Convention(NamedTuple):
    """The variables that are left at their defaults, and the base of `log`."""

    omitted: frozenset[str]
    log_base: float = math.e


class Binder:
    """`node` is the note's right side, or its whole equation if that `is_rearranged`.

    `given` holds the roles that its left side hands out, as `KL(q‖p)` does.
    """

    def __init__(self, reference: Reference, node: Node, given: dict[str, str], is_rearranged: bool = False) -> None:
        self.reference, self.node, self.is_rearranged = reference, node, is_rearranged
        self.variables = variables(node)
        self._named = {name: self._roles_called(name, given) for name in self.variables}
        self._agrees: dict[bool, bool] = {}
        self.is_recognised = all(roles for roles, _ in self._named.values())

    @property
    def is_exact(self) -> bool:
        """Whether every name is one that the reference lists, and not only like one."""
        return all(
            name.origin.op == "num" or name in self.reference.left or self.reference.lists(name)
            for name in self.variables
        )

    @property
    def is_pinned(self) -> bool:
        """Whether it has three names or more, and each can mean only one thing."""
        return len(self._named) > 2 and all(is_pinned for _, is_pinned in self._named.values())

    @property
    def has_own_names(self) -> bool:
        """Whether it uses only the reference's own letters, which then must mean what they do there."""
        return len(self.variables) > 1 and all(name in self.reference.used for name in self.variables)

    def _roles_called(self, name: QuantityName, given: dict[str, str]) -> tuple[list[str], bool]:
        """The roles that go by this name, and whether the name can mean nothing else."""
        reference, stem = self.reference, name.stem.lower()
        if self.is_rearranged and name in reference.left:
            return [RESULT], True
        if name.origin.op == "num":
            return reference.used, False
        if stem in given:
            return [given[stem]], True
        found, is_loose = reference.called(name)
        # One letter is tied to a role only if the reference uses that very letter for it.
        binds = len(name) > 1 or any(role.lower() == stem and role in reference.used for role in found)
        return found, bool(found) and not is_loose and binds and all(reference.known[role].pinned for role in found)

    def bindings(self, freely: bool = False) -> Iterator[Roles]:
        """Each way to give the names roles.

        Those that the reference knows keep theirs; `freely`, only pinned ones do.
        """
        pools = self.reference.pools[: None if freely or not self.is_recognised else 1]
        fitting = (
            pool
            for pool in pools
            if self.is_recognised or len(pool) >= sum(not each for each, _ in self._named.values())
        )
        seen = set()
        for chosen in islice((each for pool in fitting for each in self._choices(pool, freely)), _MOST_BINDINGS):
            if chosen not in seen:
                seen.add(chosen)
                yield dict(zip(self.variables, chosen, strict=True))

    def _choices(self, pool: tuple[str, ...], freely: bool) -> Iterator[tuple[str, ...]]:
        options = [
            roles if roles and (is_pinned or not freely) else self._open_to(name, pool)
            for name, (roles, is_pinned) in self._named.items()
        ]
        return _distinct(options) if len({role for roles in options for role in roles}) >= len(options) else iter(())

    def _open_to(self, name: QuantityName, pool: tuple[str, ...]) -> list[str]:
        """The roles that a name may take: any for a letter, none for `f(x + 1)`, and no pinned one for `P(B)`."""
        if name.origin.op in ("apply", "call") and uses(name.origin, "add", "sub"):
            return []
        is_probability = name.origin.op == "apply" and name.stem in ("P", "p") and len(self.variables) > 2
        return [role for role in pool if not (is_probability and self.reference.known[role].pinned)]

    def agrees(self, freely: bool = False) -> bool:
        if freely not in self._agrees:
            self._agrees[freely] = any(self.holds(self.node, roles) for roles in self._plausible(freely))
        return self._agrees[freely]

    def certain_bindings(self) -> Iterator[Roles]:
        """The bindings under which it agrees with no guess about its names, its signs or what it leaves out."""
        if not self._has_plain_roles and size(self.node) < DISTINCTIVE_SIZE:
            return
        reference = self.reference
        for roles in filter(self._keeps_names, self._plausible(freely=False)):
            if any(reference.is_certain(form, each.omitted) for each, form in self._agreements(self.node, roles)):
                yield roles

    @property
    def _has_plain_roles(self) -> bool:
        """Whether the reference knows all its names but one letter, as in `max(0, u)`. Any two words fit `a / b`."""
        new = [name for name, (roles, _) in self._named.items() if not roles]
        return not new or (len(new) == 1 and len(new[0]) == 1 and size(self.node) > 2)

    def _keeps_names(self, roles: Roles) -> bool:
        """Whether each telling name has its usual role. A left side may swap `p` and `q`, but not `y` and `ŷ`."""
        # `x` is both the old value and the new one of an update, so solving for it would turn a sign round.
        if any(
            role == RESULT and set(self.reference.called(name)[0]) & set(self.reference.used)
            for name, role in roles.items()
        ):
            return False
        usual = {name: self.reference.called(name)[0] for name in roles if len(name) > 1}
        return all(roles[name] in (RESULT, *found) for name, found in usual.items() if self.reference.lists(name))

    def _plausible(self, freely: bool) -> Iterator[Roles]:
        """The bindings worth trying: where there are many, only those that give the formula the inputs of some form."""
        if self.is_rearranged or (self.is_recognised and not freely):
            return self.bindings(freely)
        written = [part.name for part in walk(self.node) if part.op == "var"]
        # A name that is written twice may cancel out.
        twice = [name for name in self.variables if written.count(name) > 1]
        return (
            roles
            for roles in self.bindings(freely)
            if self.reference.may_be_built_from(frozenset(roles.values()), frozenset(map(roles.__getitem__, twice)))
        )

    def holds(self, node: Node, roles: Roles) -> bool:
        """Whether `node` has the same values as some form of the reference, under some convention."""
        return any(self._agreements(node, roles))

    def _agreements(self, node: Node, roles: Roles) -> Iterator[tuple[Convention, int]]:
        for convention in _conventions(self.reference.optional.difference(roles.values()), self._has_log):
            forms: Iterable[int] = range(len(self.reference.forms))
            if not self.is_rearranged:
                forms = self.reference.forms_giving(self.world(roles, 0, convention).evaluate(node), *convention)
            for form in forms:
                trials = (self.trial(node, roles, convention, form, point) for point in range(POINTS))
                if meets(self.worked(node), filter(None, trials)):
                    yield convention, form

    def worked(self, node: Node) -> Node:
        return node.args[-1] if self.is_rearranged else node

    @cached_property
    def _has_log(self) -> bool:
        return any(name.startswith("log") for name in names(self.node, "call"))

    def trial(self, node: Node, roles: Roles, convention: Convention, form: int, point: int) -> Trial | None:
        world, wanted = self.world(roles, point, convention), self.reference.results(point, *convention)[form]
        if self.is_rearranged and wanted is not None:
            world.values.update({name: wanted for name, role in roles.items() if role == RESULT})
            wanted = world.evaluate(node.args[0])
        return None if wanted is None else (world, wanted)

    def world(self, roles: Roles, point: int, convention: Convention) -> World:
        values = self.reference.values(point, *convention)
        return World({name: values[role] for name, role in roles.items() if role in values}, convention.log_base)

    def is_case_of(self, roles: Roles, form: Node) -> bool:
        """Whether it is the form with the variables that it lacks at zero."""
        absent = dict.fromkeys(set(variables(form)) - set(roles.values()), 0.0)
        trials = (
            (self.world(roles, point, Convention(frozenset())), wanted)
            for point in range(POINTS)
            if (wanted := World(self.reference.values(point) | absent).evaluate(form))
        )
        return bool(absent) and not self.is_rearranged and meets(self.node, trials)

    def is_layout_of(self, roles: Roles, form: Node) -> bool:
        """Whether it is the form with its matrices laid out another way, as when examples are columns."""
        values: dict[str, Value] = {
            role: abs(value.cells[0]) + 0.1 if isinstance(value, Matrix) else value
            for role, value in self.reference.values(0).items()
        }
        if self.is_rearranged or not (uses(form, "transpose") or uses(self.node, "transpose")):
            return False
        got = World({name: values[role] for name, role in roles.items() if role in values}).evaluate(self.node)
        wanted = World(values).evaluate(form)
        return got is not None and wanted is not None and close(got, wanted)


@lru_cache(maxsize=256)
def _conventions(omitted: frozenset[str], has_log: bool) -> list[Convention]:
    bases = _LOG_BASES[: 3 if has_log else 1]
    return [Convention(each, base) for base in bases for each in dict.fromkeys((omitted, frozenset()))]


def _distinct(options: list[list[str]], chosen: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Each way to take one role from every list, and none twice."""
    if len(chosen) == len(options):
        yield chosen
        return
    for role in options[len(chosen)]:
        if role not in chosen:
            yield from _distinct(options, (*chosen, role))
