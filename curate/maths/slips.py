"""A slip that shows with no reference: a definition in which a variable cancels itself out."""

from curate.maths.evaluate import World, scatter
from curate.maths.matrix import close
from curate.maths.quantities import variables, with_variables
from curate.maths.render import render
from curate.maths.statement import Side
from curate.maths.tree import Node, names, size, walk
from curate.maths.verdict import Verdict

_PLAIN = {"sym", "index", "num", "add", "sub", "mul", "dot", "neg"}


def cancellation(side: Side) -> Verdict | None:
    """`a - a` and `t * g + (1 - t) * g` are what is left when a copied term was never edited."""
    if not any(token.kind in "+-" for token in side.tokens) or not side.readings:
        return None
    idle = [_idle(node) for node in side.readings]
    if not all(idle) or idle[0] is None:
        return None
    name = render(Node("var", (), idle[0]), side.latex)
    advice = "a term may have been copied and left unchanged"
    return Verdict("wrong", f"`{name}` cancels out, so the value does not depend on it", "step", side, advice=advice)


def _idle(written: Node) -> str | None:
    if written.op not in ("add", "sub") or size(written) < 7:
        return None
    first, second = written.args
    if written.op == "sub" and first == second:
        return next(iter(variables(with_variables(first))), None)
    # Longer sums add and subtract one term on purpose, and subscripts may tell two terms apart.
    if not {first.op, second.op} <= {"mul", "dot"} or any(part.op not in _PLAIN for part in walk(written)):
        return None
    if {"i", "j", "k"} & set(names(written)):
        return None
    node = with_variables(written)
    shared = [name for name in variables(node.args[0]) if name in variables(node.args[1])]
    return next((name for name in shared if _is_unmoved(node, name)), None)


def _is_unmoved(node: Node, name: str) -> bool:
    values = {other: 0.2 + 0.6 * scatter(other) for other in names(node, "var")}
    before, after = World(values).evaluate(node), World({**values, name: values[name] / 2}).evaluate(node)
    return before is not None and after is not None and close(before, after) and not close(before, 0.0)
