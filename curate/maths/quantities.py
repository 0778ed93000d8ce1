"""Treats each thing that a formula names, such as `y_i`, `Q(s, a)` or `∇J(θ)`, as one variable."""

import re

from curate.maths.tree import NOTHING, Node, head, is_name, names, rewrite, symbol, walk

_MOMENTS = ("mean", "Var", "Cov", "SD")
_TAILS = {"<": "<", "≤": "<", ">": ">", "≥": ">"}
_CUSTOMARY_INDICES = frozenset("ijk")


class Quantity(str):
    """A variable's canonical name, with its letter and the expression that it stands for."""

    __slots__ = ("origin", "stem")
    origin: Node
    stem: str


def quantity(name: str, origin: Node) -> Quantity:
    result = Quantity(name)
    result.origin, result.stem = origin, _stem(origin)
    return result


def _stem(node: Node) -> str:
    """What is left without subscripts and arguments. Derivatives and tail probabilities keep a mark."""
    op, args, name = node
    if op == "deriv":
        return "∇∇" if args[0].op == "deriv" else "∇"
    if op == "grad":
        return "∇∇" if name == "2" else "∇"
    if op == "prime":
        return _stem(args[0]) + "'" if is_name(node) else "∇"
    if op == "apply":
        inner = _stem(args[0])
        return "∇" * inner.count("'") or inner + _TAILS.get(args[-1].name, "")
    return _stem(args[0]) if op == "index" else _plain(name)


def _plain(name: str) -> str:
    """`True_Positives` and `true positive` are one name."""
    name = re.sub(r"[ _-]", "", name)
    return name.lower().removesuffix("s") if len(name) > 4 else name


def label(node: Node, indices: frozenset[str] = frozenset()) -> str:
    """A name for the expression that ignores its spelling and the given indices."""
    op, args, name = node
    if op == "sym":
        return "" if name in indices else name
    parts = [text for arg in args if (text := label(arg, indices))]
    if op == "index" or (op in ("mul", "list") and name in ("implicit", "joined")):
        return "".join(parts)
    if op == "apply":
        return f"{parts[0]}({','.join(parts[1:])})" if len(parts) > 1 else "".join(parts)
    if op == "prime":
        return "".join(parts) + "'" * bool(parts)
    return f"{op}{name}({','.join(parts)})" if parts else name


def key(node: Node, indices: frozenset[str] = _CUSTOMARY_INDICES) -> str:
    return _plain(label(node, frozenset() if node.op == "sym" else indices - {head(node).name}))


def with_variables(node: Node, opaque_calls: bool = False) -> Node:
    """Replaces named things by `var` nodes, whose operands are the indices that sums bind.

    With `opaque_calls`, terms such as `E[X]` and `σ(z)` are names too.
    """
    every_index = {label(part.args[0]) for part in walk(node) if part.op in ("sum", "prod")}
    ignored = _CUSTOMARY_INDICES | {index.rstrip("'") for index in every_index}

    def convert(node: Node, bound: dict[Node, bool]) -> Node:
        """`bound` holds the indices in scope, and whether each one counts rather than picks."""

        def replace(part: Node) -> Node | None:
            if part.op in ("sum", "prod"):
                index, first, last, body = part.args
                counts = first is not NOTHING and last is not NOTHING and not _subscripts(body, index)
                ends = (convert(first, bound), convert(last, bound)) if counts else (NOTHING, NOTHING)
                inner = convert(body, {**bound, index: counts})
                return Node(part.op, (index if index is NOTHING else _counter(index), *ends, inner))
            if part.op == "integral" and part.args[1] is not NOTHING:
                index, *rest = part.args
                return Node("integral", (_counter(index), *(convert(arg, {**bound, index: True}) for arg in rest)))
            if bound.get(part):
                return _counter(part)
            if part.op == "pow" and part.args[0] == symbol("e"):
                return Node("pow", (Node("const", (), "e"), convert(part.args[1], bound)))
            if part == symbol("π"):
                return Node("const", (), part.name)
            if part.op == "call" and part.name in ("log", "norm") and part.args[-1].name in ("b", "F", "e"):
                return convert(Node("call", part.args[:1], part.name), bound) if len(part.args) == 2 else None
            if not _is_named(part, opaque_calls):
                return None
            indices = dict.fromkeys(_counter(inner) for inner in walk(part) if inner in bound)
            return Node("var", tuple(indices), quantity(key(part, ignored), part))

        return rewrite(node, replace)

    return convert(node, {})


def _counter(index: Node) -> Node:
    return Node("sym", (), quantity("#" + label(index), index))


def _subscripts(body: Node, index: Node) -> bool:
    return any(part.op in ("index", "apply") and is_name(part) and index in walk(part) for part in walk(body))


def _is_named(node: Node, opaque_calls: bool) -> bool:
    if node.op == "call":
        return opaque_calls and node.name in (*_MOMENTS, "sigmoid")
    return is_name(node) or node.op in ("grad", "deriv", "best") or head(node).op == "deriv"


def variables(*nodes: Node) -> list[Quantity]:
    found = dict.fromkeys(name for node in nodes for name in names(node, "var"))
    return [name for name in found if isinstance(name, Quantity)]
