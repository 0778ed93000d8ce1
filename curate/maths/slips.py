"""Slips of copying: a variable that cancels out or defines itself, and a stale link in a chain rule."""

from collections import Counter

from curate.maths.numeric.evaluate import World, scatter
from curate.maths.numeric.matrix import close
from curate.maths.semantics.quantities import key, variables, with_variables
from curate.maths.semantics.reference import Reference
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import ONE, Node, is_name, names, size, symbol, walk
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


def lost_time_step(left: Side, right: Side, reference: Reference) -> Verdict | None:
    """`h_t` on both sides of a recurrence that the reference states with `h_{t-1}`."""
    name = left.readings[0]
    if name.op != "index" or name.args[1] != symbol("t") or not all(name in walk(node) for node in right.readings):
        return None
    before = Node("index", (name.args[0], Node("sub", (symbol("t"), ONE))))
    is_assignment = "=" not in left.source[left.end : right.start] or ":" in left.source[left.end : right.start]
    if is_assignment or before in walk(right.readings[0]):
        return None
    if not any(key(before) in others for others in reference.names.values()):
        return None
    advice = f"on the right it should be `{render(before, right.latex)}`"
    return Verdict("wrong", f"`{left.text}` is defined by itself", "step", right, advice=advice)


def broken_chain(left: Side, right: Side) -> Verdict | None:
    """In the chain rule each quantity is on top once and underneath once, so a repeat is a factor left unedited."""
    whole, rest = left.readings[0], right.readings[0]
    if whole.op != "deriv" or rest.op not in ("mul", "dot"):
        return None
    factors: list[Node] = []
    while rest.op in ("mul", "dot"):
        rest, factors = rest.args[0], [rest.args[1], *factors]
    factors.insert(0, rest)
    if not all(link.op == "deriv" and all(map(is_name, link.args)) for link in (whole, *factors)):
        return None
    tops, bottoms = ([link.args[at] for link in factors] for at in (0, 1))
    if Counter([*tops, whole.args[1]]) == Counter([*bottoms, whole.args[0]]):
        return Verdict("verified", "it follows the chain rule")
    if whole.args[0] not in tops or whole in factors or len(set(tops)) == len(set(bottoms)) == len(factors):
        return None
    return Verdict(
        "wrong", "the factors do not link up", "calculus", right, advice="each must start where another ends"
    )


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
