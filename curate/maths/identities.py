"""Known identities: a left side of the same shape, such as `(AB)^T`, calls for the same right side."""

from collections.abc import Mapping
from typing import NamedTuple

from curate.maths.generic import Pair, quantities
from curate.maths.numeric.matrix import cells
from curate.maths.semantics.quantities import key, label
from curate.maths.semantics.reference import Variable
from curate.maths.steps import find_repair, may_not_be_real
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, Unreadable, head, is_name, names, substitute, uses, walk
from curate.maths.verdict import Verdict

_SAME_OPERATION = {"dot": "mul"}


class Identity(NamedTuple):
    """`forms` are the accepted right sides, including those that need a usual assumption."""

    name: str
    left: Node
    forms: list[Node]
    known: Mapping[str, Variable]

    def check(self, left: Node, right: Side) -> Verdict | None:
        mapping: dict[Node, Node] = {}
        if not self._unify(self.left, left, mapping) or len(set(mapping.values())) < len(mapping):
            return None
        declared = {label(theirs): self.known[key(ours)] for ours, theirs in mapping.items()}
        forms = [substitute(form, mapping) for form in self.forms]
        try:
            pairs = [Pair(form, reading, declared) for reading in right.readings for form in forms]
            allowed = quantities(Pair(left, left, declared).left)
        except Unreadable:
            return None
        if any(pair.equal for pair in pairs):
            return Verdict("verified", f"it matches {self.name}")
        pair = next((pair for pair in pairs if pair.equal is False and quantities(pair.right) <= allowed), None)
        if pair is None or len(quantities(pair.right)) < min(2, len(allowed)) or is_name(right.readings[0]):
            return None
        if len(cells(pair.outcomes[0][1])) != len(cells(pair.outcomes[0][2])) or _has_moments(pair.left) > _has_moments(
            pair.right
        ):
            return None
        if uses(pair.right, "probability") and not uses(pair.left, "probability"):
            return None
        if may_not_be_real(pair) and not any(variable.shape for variable in declared.values()):
            return None
        repair = find_repair(pair, blame_left=False)
        return Verdict(
            "wrong",
            f"wrong formula for {self.name}",
            "wrong",
            right,
            render(repair.node if repair else forms[0], right.latex),
            repair.explain(right.latex) if repair else "",
            pair.counterexample().describe("the left side gives"),
        )

    def _may_be(self, pattern: Node, node: Node) -> bool:
        """Beside matrices and random variables, a letter's case says which kind of thing it is."""
        letter, shape = head(node).name, self.known[key(pattern)].shape
        if not any(
            self.known[key(part)].shape for part in walk(self.left) if part.op == "sym" and key(part) in self.known
        ):
            return True
        return (
            letter.isupper()
            if len(shape) == 2
            else (letter in "XYZUVWxyzuvwε") == bool(shape) and (bool(shape) or letter.islower())
        )

    def _unify(self, pattern: Node, node: Node, mapping: dict[Node, Node]) -> bool:
        if pattern.op == "sym" and key(pattern) in self.known:
            return (
                node.op in ("sym", "index")
                and self._may_be(pattern, node)
                and mapping.setdefault(pattern, node) == node
            )
        if _label(pattern) != _label(node) or len(pattern.args) != len(node.args):
            return False
        return all(self._unify(ours, theirs, mapping) for ours, theirs in zip(pattern.args, node.args, strict=True))


def _has_moments(node: Node) -> bool:
    return not {"mean", "Var", "Cov"}.isdisjoint(names(node, "call"))


def _label(node: Node) -> tuple[str, str]:
    name = node.name if node.op in ("num", "call", "sym", "relation") else ""
    return _SAME_OPERATION.get(node.op, node.op), {"ln": "log", "p": "P", "Pr": "P"}.get(name, name)


def shape(node: Node) -> tuple[object, ...]:
    """The outline of an expression without its letters, for looking identities up."""
    if node.op in ("sym", "index"):
        return ()
    return (*_label(node), *map(shape, node.args))
