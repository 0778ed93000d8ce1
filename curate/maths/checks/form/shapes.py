"""Products of matrices and vectors whose declared sizes do not fit."""

from curate.maths.explain import Verdict, quoted
from curate.maths.semantics.claim import Claim
from curate.maths.semantics.scope import Scope
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import ONE, Node, walk

Shape = tuple[Node, Node]


def check(claim: Claim) -> Verdict | None:
    for side in (side for side in claim.sides if claim.scope.shapes and len(side.readings) < 3):
        for left, right in (part.args for part in walk(side.tree) if part.op == "mul" and part.name == "implicit"):
            left = left.args[1] if left.op == "mul" else left
            ours, theirs = _shape(left, claim.scope), _shape(right, claim.scope)
            # A vector may be meant as a row, so only the two sizes of a matrix can be mixed up.
            if ours and theirs and ONE not in ours and ours[1] != theirs[0] == ours[0]:
                advice = f"{_described(left, ours, side)}, and {_described(right, theirs, side)}"
                return Verdict("wrong", "the sizes in this product do not fit", "shape", side, advice=advice)
    return None


def _described(node: Node, shape: Shape, side: Side) -> str:
    return f"`{quoted(node, side)}` is {' × '.join(quoted(size, side) for size in shape)}"


def _shape(node: Node, scope: Scope) -> Shape | None:
    if node.op == "transpose":
        inner = _shape(node.args[0], scope)
        return inner and (inner[1], inner[0])
    sizes, offset = scope.shapes.get(node, ((), 0))
    return (sizes[0], sizes[1] if sizes[1:] else ONE) if 0 < len(sizes) < 3 and scope.is_near(offset) else None
