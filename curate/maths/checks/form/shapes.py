"""Products of matrices and vectors whose declared sizes do not fit."""

from curate.maths.explain import Verdict, quoted
from curate.maths.semantics.claim import Claim
from curate.maths.semantics.scope import Scope
from curate.maths.syntax.tree import ONE, Node, walk

Shape = tuple[Node, Node]


def check(claim: Claim) -> Verdict | None:
    for side in claim.sides if claim.scope.shapes else ():
        for node in (part for part in walk(side.tree) if part.op == "mul" and part.name == "implicit"):
            first, second = node.args[0].args[1] if node.args[0].op == "mul" else node.args[0], node.args[1]
            ours, theirs = _shape(first, claim.scope), _shape(second, claim.scope)
            # A vector may be meant as a row, so only the two sizes of a matrix can be mixed up.
            if (
                ours
                and theirs
                and ONE not in ours
                and ours[1] != theirs[0]
                and ours[0] == theirs[0]
                and len(side.readings) < 3
            ):
                sizes = (" × ".join(quoted(size, side) for size in shape) for shape in (ours, theirs))
                advice = "`{}` is {}, and `{}` is {}".format(
                    *(
                        each
                        for pair in zip((quoted(first, side), quoted(second, side)), sizes, strict=True)
                        for each in pair
                    )
                )
                return Verdict("wrong", "the sizes in this product do not fit", "shape", side, advice=advice)
    return None


def _shape(node: Node, scope: Scope) -> Shape | None:
    if node.op == "transpose":
        inner = _shape(node.args[0], scope)
        return inner and (inner[1], inner[0])
    sizes, offset = scope.shapes.get(node, ((), 0))
    return (sizes[0], sizes[1] if sizes[1:] else ONE) if 0 < len(sizes) < 3 and scope.is_near(offset) else None
