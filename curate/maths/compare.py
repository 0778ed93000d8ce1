"""Compares a note's formula with a reference, whether that comes from a pack or from another note."""

from collections.abc import Iterator
from functools import cached_property

from curate.maths.attempt import Attempt, Mismatch
from curate.maths.semantics.quantities import Quantity, key, quantity, variables, with_scores_named, with_variables
from curate.maths.semantics.reference import Reference
from curate.maths.syntax.tree import Node, head, is_name, size, uses, walk

__all__ = ["Claim", "Mismatch"]

_LARGEST_NAME = 8


class Claim:
    """`left = right`, or a lone `right`, in every reading."""

    def __init__(self, left: list[Node], right: list[Node]) -> None:
        self.left, self.right = left, right
        self._tried: dict[Reference, list[Attempt]] = {}

    @cached_property
    def subjects(self) -> list[Quantity]:
        """The left side, where it may only name something, as `y`, `E[X]` and `σ^2` do."""
        return [quantity(key(node), node) for node in self.left if is_name(node) or size(node) <= _LARGEST_NAME]

    @cached_property
    def expressions(self) -> list[Node]:
        converted = _converted(self.right)
        return list(dict.fromkeys([*converted, *map(with_scores_named, converted)]))

    @cached_property
    def equations(self) -> dict[Node, list[Quantity]]:
        """Each with its variables."""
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
        taken = {name for others in reference.names.values() for name in others}
        plain = [
            subject for subject in self.subjects if head(subject.origin).op == "sym" and _is_general(subject.origin)
        ]
        return any(subject not in taken and subject.stem.isalpha() for subject in plain[:1])

    def agrees(self, reference: Reference) -> bool:
        """Whether any reading is the reference, with its variables renamed or its terms rearranged."""
        attempts = self._attempts(reference)
        if self.left and self.rearranges(reference):
            attempts = [attempt for attempt in attempts if attempt.is_equation]
        attempts = attempts + _with_constants_named(attempts)
        return any(attempt.agrees() for attempt in attempts) or any(
            attempt.agrees(freely=True) for attempt in attempts if not (attempt.has_own_names and self.left)
        )

    def restates(self, reference: Reference) -> bool:
        """Whether it agrees with the reference under the reference's own names."""
        return any(attempt.recognised and attempt.agrees() for attempt in self._attempts(reference))

    def mismatch(self, reference: Reference, renamed: bool = True) -> Mismatch | None:
        """How the reading that fits best differs. `renamed` admits those with names that the reference lacks."""
        as_subject = not self.left or self.is_about(reference) or not self._rearranges(reference)
        attempts = [attempt for attempt in self._attempts(reference) if attempt.is_equation != as_subject]
        best = _nearest([attempt for attempt in attempts if attempt.recognised])
        return best or _nearest([attempt for attempt in attempts if renamed and not attempt.recognised])

    def rearranges(self, reference: Reference) -> bool:
        return not self.is_about(reference) and self._rearranges(reference)

    def _rearranges(self, reference: Reference) -> bool:
        return any(self._as_equations(reference))

    def _attempts(self, reference: Reference) -> list[Attempt]:
        if reference not in self._tried:
            self._tried[reference] = list(self._new_attempts(reference))
        return self._tried[reference]

    def _new_attempts(self, reference: Reference) -> Iterator[Attempt]:
        subject = next((name for name in self.subjects if name.origin.op != "sym"), None)
        if not self.left or any(map(is_name, self.left)) or self.is_about(reference):
            fitting = [node for node in self.expressions if len(variables(node)) <= len(reference.known)]
            attempts = [Attempt(reference, node, _roles(subject, reference)) for node in fitting]
            # Where the reference knows `TP`, reading it as `T * P` is not sensible.
            known = [name.lower() for attempt in attempts if attempt.recognised for name in attempt.variables]
            letters = {letter for name in known if len(name) > 1 and name.isalpha() for letter in name}
            yield from (
                each for each in attempts if each.recognised or letters.isdisjoint(map(str.lower, each.variables))
            )
        yield from self._as_equations(reference)

    def _as_equations(self, reference: Reference) -> Iterator[Attempt]:
        for node, names in self.equations.items():
            if len(names) > 2 and any(name in reference.left for name in names):
                attempt = Attempt(reference, node, {}, is_equation=True)
                if attempt.recognised:
                    yield attempt


def _with_constants_named(attempts: list[Attempt]) -> list[Attempt]:
    return [instance for attempt in attempts for instance in attempt.instances]


def _nearest(attempts: list[Attempt]) -> Mismatch | None:
    found = [mismatch for attempt in attempts if (mismatch := attempt.mismatch())]
    if not any(mismatch.repair for mismatch in found):
        instances = (attempt.mismatch() for attempt in _with_constants_named(attempts))
        found += [mismatch for mismatch in instances if mismatch and mismatch.repair]
    return max(found, key=lambda mismatch: mismatch.rank, default=None)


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
