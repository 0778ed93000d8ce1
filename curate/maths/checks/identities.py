"""Known identities: a left side of the same shape, such as `(AB)^T`, calls for the same right side."""

from collections.abc import Mapping

from msgspec import Struct

from curate.maths.explain import Verdict, counterexample, matches, mended
from curate.maths.numeric.matrix import cells
from curate.maths.semantics.general import unknowns
from curate.maths.semantics.pair import Pair
from curate.maths.semantics.quantities import MOMENTS, key, label
from curate.maths.semantics.scope import Scope
from curate.maths.semantics.variable import Variable
from curate.maths.slips import slips
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, head, is_name, names, substitute, uses, walk


class Identity(Struct, frozen=True):
    """`forms` are the accepted right sides. The first always holds, and others may need a usual assumption."""

    name: str
    left: Node
    forms: list[Node]
    known: Mapping[str, Variable]

    def check(self, left: Node, right: Side, scope: Scope) -> Verdict | None:
        mapping: dict[Node, Node] = {}
        if not self._unify(self.left, left, mapping) or len(set(mapping.values())) < len(mapping):
            return None
        declared = {label(theirs): self.known[key(ours)] for ours, theirs in mapping.items()}
        forms = [substitute(form, mapping) for form in self.forms]

        def holds(side: Side, forms: list[Node] = forms) -> bool:
            return any(Pair(form, node, scope, declared).is_equal for node in side.readings for form in forms)

        if holds(right):
            doubt = "" if holds(right, forms[:1]) else "it holds only under an assumption, such as independence"
            return matches(self.name, f"{render(self.left)} = {render(self.forms[0])}", doubt)
        pair = Pair(forms[0], right.tree, scope, declared)
        if (
            # `(I - H)^2 = I - H` and `(UV)^-1 = (UV)^T` state properties, and expand nothing.
            is_name(right.tree)
            or right.tree in left.args
            or (left.op == "pow" and right.tree.args[:1] == left.args[:1])
            or pair.is_equal is not False
            or not self._is_meant(pair, Pair(left, left, scope, declared))
        ):
            return None
        wanted = pair.wanting(pair.left)
        slip = next((each for each in slips(pair.right, pair.lost) if wanted.is_met_by(each.mended)), None)
        evidence = counterexample(pair.round_worlds(), pair.right, pair.left, "the left side gives")
        advice = f"the usual form is `{render(forms[0], right.latex)}`"
        verdict = Verdict("wrong", f"wrong formula for {self.name}", "wrong", right, "", advice, evidence)
        return mended(verdict, slip, holds)

    def _is_meant(self, pair: Pair, left: Pair) -> bool:
        """Whether the right side aims at the identity: it has the left's variables, and the same kind of value."""
        allowed, used = unknowns(left.left), unknowns(pair.right)
        world, wanted = pair.wanting(pair.left).trials[0]
        got = world.evaluate(pair.right)
        moments = [not MOMENTS.isdisjoint(names(side, "call")) for side in (pair.left, pair.right)]
        is_alike = got is not None and len(cells(got)) == len(cells(wanted)) and moments[0] <= moments[1]
        is_typed = pair.is_of_numbers and uses(pair.right, "probability") <= uses(pair.left, "probability")
        return used <= allowed and len(used) >= min(2, len(allowed)) and is_alike and is_typed

    def _may_be(self, pattern: Node, node: Node) -> bool:
        """Whether a letter fits the variable. Beside matrices and random variables, the letter shows which it is."""
        letter, shape = head(node).name, self.known[key(pattern)].shape
        if not any(
            self.known[key(part)].shape for part in walk(self.left) if part.op == "sym" and key(part) in self.known
        ):
            return True
        if len(shape) == 2:
            return letter.isupper()
        return (letter in "XYZUVWxyzuvwε") == bool(shape) and (bool(shape) or letter.islower())

    def _unify(self, pattern: Node, node: Node, mapping: dict[Node, Node]) -> bool:
        if pattern.op == "sym" and key(pattern) in self.known:
            is_letter = node.op in ("sym", "index") and head(node).name[:1].isalpha() and self._may_be(pattern, node)
            return is_letter and mapping.setdefault(pattern, node) == node
        if _label(pattern) != _label(node) or len(pattern.args) != len(node.args):
            return False
        return all(self._unify(ours, theirs, mapping) for ours, theirs in zip(pattern.args, node.args, strict=True))


def _label(node: Node) -> tuple[str, str]:
    name = node.name if node.op in ("num", "call", "sym", "relation") else ""
    return node.op.replace("dot", "mul"), {"ln": "log", "p": "P", "Pr": "P"}.get(name, name)


def shape(node: Node) -> tuple[object, ...]:
    """The outline of an expression without its letters, for looking identities up."""
    return () if node.op in ("sym", "index") else (*_label(node), *map(shape, node.args))
