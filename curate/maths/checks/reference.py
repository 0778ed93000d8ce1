"""Compares a formula with a reference, whether that comes from a pack or from another note."""

import math
from functools import cached_property
from itertools import islice

from msgspec import Struct

from curate.maths.explain import differing
from curate.maths.numeric.matrix import Matrix, close, scalar
from curate.maths.semantics.binding import RESULT, Binder, Convention, Roles
from curate.maths.semantics.quantities import (
    QuantityName,
    key,
    quantity,
    ranges_of_items,
    variables,
    with_constants_named,
    with_scores_named,
    with_variables,
)
from curate.maths.semantics.reference import POINTS, ROUND, Reference
from curate.maths.slips import Slip, slips
from curate.maths.syntax.tree import NOTHING, ONE, ZERO, Node, head, is_name, rewrite, size, uses, walk

_LARGEST_NAME = 8
_MOST_MENDED = 6


class Mismatch(Struct, frozen=True):
    """`expected` is the nearest form in the note's names, and `coverage` the share of its variables that are in use.

    That form `is_usual` unless it follows another convention than the first.
    """

    binder: Binder
    expected: Node
    subject: Node | None
    slip: Slip | None
    coverage: float
    counterexample: str
    is_usual: bool

    @property
    def rank(self) -> tuple[bool, bool, float]:
        return self.binder.is_recognised, self.slip is not None, self.coverage


class Comparison:
    """`left = right`, or a lone `right`, in every reading."""

    def __init__(self, left: list[Node], right: list[Node]) -> None:
        self.left, self.right = left, right
        self._binders: dict[Reference, list[Binder]] = {}
        self._rearrangements: dict[Reference, list[Binder]] = {}
        self._mismatches: dict[tuple[Reference, bool], Mismatch | None] = {}

    @cached_property
    def subjects(self) -> list[QuantityName]:
        """The left side, where it may only name something, as `y`, `E[X]` and `σ^2` do."""
        return [quantity(key(node), node) for node in self.left if is_name(node) or size(node) <= _LARGEST_NAME]

    @cached_property
    def expressions(self) -> list[Node]:
        converted = _converted(self.right)
        return list(dict.fromkeys([*converted, *map(with_scores_named, converted)]))

    @cached_property
    def _equations(self) -> dict[Node, list[QuantityName]]:
        relations = [Node("relation", (left, right), "=") for left in self.left for right in self.right][:8]
        return {node: variables(node) for node in _converted(relations)}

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
        plain = [each for each in self.subjects if head(each.origin).op == "sym" and _is_general(each.origin)]
        return any(not reference.lists(subject) and subject.stem.isalpha() for subject in plain[:1])

    def rearranges(self, reference: Reference) -> bool:
        return bool(self.left) and not self.is_about(reference) and bool(self._rearranged(reference))

    def agrees(self, reference: Reference, renamed: bool = True, may_guess: bool = True) -> bool:
        """Whether any reading is the reference, with its terms rearranged, or with its variables `renamed`.

        If it `may_guess`, known names may change roles too, and a figure may stand for a variable.
        """
        is_rearranged = self.rearranges(reference)
        binders = [each for each in self._bound(reference) if each.is_rearranged or not is_rearranged]
        if any(each.agrees() for each in binders if renamed or each.is_recognised):
            return True
        free = (each for each in binders if not (each.is_rearranged or (each.has_own_names and self.left)))
        return (
            renamed
            and may_guess
            and (any(each.agrees(freely=True) for each in free) or any(each.agrees() for each in _instances(binders)))
        )

    def restates(self, reference: Reference) -> bool:
        """Whether it agrees with the reference under the reference's own names."""
        return any(each.is_recognised and each.agrees() for each in self._bound(reference))

    def doubt(self, reference: Reference) -> str:
        """For a formula that `agrees`: what had to be guessed, if anything."""
        is_rearranged = self.rearranges(reference)
        if self.left and not (is_rearranged or self.is_about(reference) or self.has_new_name(reference)):
            return "its left side may be something else"
        binders = (each for each in self._bound(reference) if each.is_rearranged or not is_rearranged)
        roles = next((roles for each in binders for roles in each.certain_bindings()), None)
        if roles is None:
            return "only with other names, or as a special case"
        sizes = {name for name, role in roles.items() if reference.is_fixed(role)}
        if not all(_takes_every_item(*limits, sizes) for limits in ranges_of_items(self.right[0])):
            return "its sum may have too many terms, or too few"
        return ""

    def mismatch(self, reference: Reference, renamed: bool = True) -> Mismatch | None:
        """How the reading that fits best differs. `renamed` admits those with names that the reference lacks."""
        if (reference, renamed) not in self._mismatches:
            is_rearranged = self.rearranges(reference)
            binders = [each for each in self._bound(reference) if each.is_rearranged == is_rearranged]
            known = _nearest([each for each in binders if each.is_recognised])
            unknown = [each for each in binders if renamed and not each.is_recognised]
            self._mismatches[reference, renamed] = known or _nearest(unknown)
        return self._mismatches[reference, renamed]

    def _bound(self, reference: Reference) -> list[Binder]:
        if reference not in self._binders:
            self._binders[reference] = [*self._direct(reference), *self._rearranged(reference)]
        return self._binders[reference]

    def _direct(self, reference: Reference) -> list[Binder]:
        if self.left and not any(map(is_name, self.left)) and not self.is_about(reference):
            return []
        given = _given_roles(next((name for name in self.subjects if name.origin.op != "sym"), None), reference)
        found = [
            Binder(reference, node, given) for node in self.expressions if len(variables(node)) <= len(reference.known)
        ]
        # Where the reference knows `TP`, reading it as `T * P` is not sensible.
        known = [name.lower() for each in found if each.is_recognised for name in each.variables]
        letters = {letter for name in known if len(name) > 1 and name.isalpha() for letter in name}
        return [each for each in found if each.is_recognised or letters.isdisjoint(map(str.lower, each.variables))]

    def _rearranged(self, reference: Reference) -> list[Binder]:
        if reference not in self._rearrangements:
            binders = (
                Binder(reference, node, {}, is_rearranged=True)
                for node, names in self._equations.items()
                if len(names) > 2 and any(name in reference.left for name in names)
            )
            self._rearrangements[reference] = [each for each in binders if each.is_recognised]
        return self._rearrangements[reference]


def _takes_every_item(first: Node, last: Node, sizes: set[QuantityName]) -> bool:
    """Whether a sum runs from 1 to n, or from 0 to n - 1, where n is one of the formula's `sizes` if it has any."""
    if first == ZERO and last.op == "sub" and last.args[1] == ONE:
        first, last = ONE, last.args[0]
    is_size = key(last) in sizes if sizes else is_name(last)
    return last.name == "inf" or (first in (ONE, NOTHING) and is_size)


def _instances(binders: list[Binder]) -> list[Binder]:
    """More binders, with each figure in turn as a variable, as a note may write `0.1` for the learning rate."""
    direct = (each for each in binders if not each.is_rearranged)
    return [Binder(each.reference, node, {}) for each in direct for node in with_constants_named(each.node)]


def _nearest(binders: list[Binder]) -> Mismatch | None:
    found = list(filter(None, map(_mismatch, binders)))
    if not any(each.slip for each in found):
        # To take a figure for a variable is one guess already, so the names must need none.
        guessed = _instances([each for each in binders if each.is_recognised])
        found += [each for each in map(_mismatch, guessed) if each and each.slip]
    return max(found, key=lambda each: each.rank, default=None)


def _mismatch(binder: Binder) -> Mismatch | None:
    reference, bindings = binder.reference, list(islice(binder.bindings(), _MOST_MENDED))
    if not bindings or not _can_index(binder, bindings[0]):
        return None
    roles, slip = next(((each, slip) for each in bindings if (slip := _slip(binder, each))), (bindings[0], None))
    form, coverage = _nearest_form(reference, roles, slip.mended if slip else binder.node)
    if any(binder.is_layout_of(roles, each) or binder.is_case_of(roles, each) for each in reference.forms):
        return None
    # A mistyped formula may have no value at all, as with the root of a negative number.
    evidence = _counterexample(binder, roles, form, may_lack_value=bool(slip) and binder.is_recognised)
    spelling = {role: Node("var", (), name) for name, role in roles.items()}
    expected = rewrite(reference.forms[form], lambda part: spelling.get(part.name) if part.op == "var" else None)
    if evidence is None:
        return None
    is_usual = form in reference.forms_giving(reference.results(0)[0], frozenset(), math.e)
    return Mismatch(binder, expected, spelling.get(RESULT), slip, coverage, evidence, is_usual)


def _can_index(binder: Binder, roles: Roles) -> bool:
    """Whether each sum without limits has a vector to run over. A reference written for one example has none."""
    values = binder.reference.values(0)
    sums = [part for part in walk(binder.node) if part.op in ("sum", "prod") and part.args[1].op == "nothing"]
    return all(any(isinstance(values.get(roles[name]), Matrix) for name in variables(part)) for part in sums)


def _slip(binder: Binder, roles: Roles) -> Slip | None:
    reference = binder.reference
    form = reference.forms[_nearest_form(reference, roles, binder.node)[0]]
    missing = [name for name in variables(form) if name not in {*roles.values(), *roles}]
    spare = tuple(
        Node("var", (), name) for name in missing if name not in reference.definitions or reference.is_fixed(name)
    )
    # A size that is the same in every sample would make a figure right by accident.
    sizes = [reference.values(0)[role] for role in roles.values() if reference.is_fixed(role)]
    complete = {**roles, **{name: str(name) for name in missing}}
    may_omit = not reference.optional.isdisjoint(complete.values())
    for slip in slips(binder.node, spare):
        if any(
            new.op == old.op == "num" and float(new.name) % size == 0
            for old, new in slip.edits
            for size in map(scalar, sizes)
        ):
            continue
        used = {name: complete[name] for name in variables(slip.mended)} if may_omit else complete
        if (slip.mended.op == "relation") == binder.is_rearranged and binder.holds(slip.mended, used):
            return slip
    return None


def _nearest_form(reference: Reference, roles: Roles, node: Node) -> tuple[int, float]:
    """The form whose variables and size are most like the note's, and the share of its variables in use."""
    bound = set(roles.values()) - {RESULT}
    needed = [set(variables(form)) - (reference.optional - bound) for form in reference.forms]

    def likeness(at: int) -> tuple[float, bool, float]:
        form = reference.forms[at]
        is_same_kind = (form.op == "call" and form.name) == (node.op == "call" and node.name)
        return (
            len(bound & needed[at]) / max(len(bound | needed[at]), 1),
            is_same_kind,
            -at - abs(size(form) - size(node)) / 2,
        )

    best = max(range(len(needed)), key=likeness)
    return best, len(bound & needed[best]) / max(len(needed[best]), 1)


def _counterexample(binder: Binder, roles: Roles, form: int, may_lack_value: bool) -> str | None:
    reference = binder.reference
    convention = Convention(reference.optional.difference(roles.values()))
    unused = [name for name in variables(reference.forms[form]) if name not in {*roles.values(), *convention.omitted}]
    found = None
    for point in (ROUND, *range(POINTS)):
        if trial := binder.trial(binder.node, roles, convention, form, point):
            world, wanted = trial
            got, values = world.evaluate(binder.worked(binder.node)), reference.values(point, *convention)
            shown = {str(name): values[name] for name in unused if name in values} | world.values
            at = {Node("var", (), name): value for name, value in shown.items() if not name.startswith("#")}
            if got is None and may_lack_value:
                found = found or differing(at, got, wanted, "it should be")
            elif got is not None and not close(got, wanted, 1e-3):
                return differing(at, got, wanted, "it should be")
    return found


def _converted(readings: list[Node]) -> list[Node]:
    found = (with_variables(node, opaque) for node in readings for opaque in (False, True)[: 1 + uses(node, "call")])
    return list(dict.fromkeys(found))


def _is_general(left: Node) -> bool:
    """Whether a left side has only names for arguments, as `f(x | μ, σ^2)` has and `f(0)` and `f(2x)` have not."""
    arguments = left.args[1:] if left.op == "apply" else left.args if left.op == "call" else ()
    first = arguments[0].args[0] if arguments and arguments[0].op == "given" else Node("list", arguments[:1])
    is_instance = any(part.op == "num" for item in first.args if item.op != "index" for part in walk(item))
    is_worked = any(uses(argument, "add", "sub", "mul", "div", "neg", "call") for argument in arguments)
    return not (is_instance or is_worked or (left.op == "index" and left.args[1].op == "num"))


def _given_roles(subject: QuantityName | None, reference: Reference) -> dict[str, str]:
    """The roles that a left side hands out: in `KL(q‖p)`, the note's q plays the part of the reference's p."""

    def arguments(node: Node) -> list[str]:
        inner = [each for arg in node.args[1:] for each in _items(arg)]
        return (
            [key(each.args[0] if each.op == "apply" else each) for each in inner]
            if node.op == "apply" and all(map(is_name, inner))
            else []
        )

    for left in reference.left if subject else ():
        theirs, ours = arguments(left.origin), arguments(subject.origin) if subject else []
        if len(theirs) == len(set(ours)) == len(ours) > 0 and all(name in reference.known for name in theirs):
            return {name.lower(): role for name, role in zip(ours, theirs, strict=True)}
    return {}


def _items(node: Node) -> list[Node]:
    return [each for arg in node.args for each in _items(arg)] if node.op in ("given", "list") else [node]
