"""Treats each thing that a formula names, such as `y_i`, `Q(s, a)` or `∇J(θ)`, as one variable."""

from functools import lru_cache
from itertools import combinations

from curate.maths.syntax.tree import NOTHING, ONE, PI, E, Node, head, is_name, rewrite, walk

MOMENTS = frozenset({"mean", "Var", "Cov", "SD"})
_TAILS = {"<": "<", "≤": "<", ">": ">", "≥": ">"}
_CUSTOMARY_INDICES = frozenset("ijk")


class QuantityName(str):
    """A variable's canonical name, with its letter and the expression that it stands for."""

    __slots__ = ("origin", "stem")
    origin: Node
    stem: str


def quantity(name: str, origin: Node) -> QuantityName:
    result = QuantityName(name)
    result.origin, result.stem = origin, _stem(origin)
    return result


def _stem(node: Node) -> str:
    """What is left without subscripts and arguments. Derivatives and tail probabilities keep a mark."""
    op, args, name = node.op, node.args, node.name
    if op == "deriv":
        return "∇∇" if args[0].op == "deriv" else "∇"
    if op == "pow" and args[1].op == "num":
        return f"{_stem(args[0])}^{args[1].name}"
    if op == "call" and name == "norm":
        return name + "".join(map(label, args[1:]))
    if op == "grad":
        return "∇∇" if name == "2" else "∇"
    if op == "prime":
        return _stem(args[0]) + "'" if is_name(node) else "∇"
    if op == "apply":
        inner = _stem(args[0])
        return "∇" * inner.count("'") or inner + _TAILS.get(args[-1].name, "")
    return _stem(args[0]) if op == "index" else _plain(name)


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    """`True_Positives` and `true positive` are one name."""
    name = name.replace(" ", "").replace("_", "").replace("-", "")
    return name.lower().removesuffix("s") if len(name) > 4 else name


def label(node: Node, indices: frozenset[str] = frozenset()) -> str:
    """A name for the expression that ignores its spelling and the given indices."""
    op, args, name = node.op, node.args, node.name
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


@lru_cache(maxsize=4096)
def key(node: Node, indices: frozenset[str] = _CUSTOMARY_INDICES) -> str:
    return _plain(label(node, frozenset() if node.op == "sym" else indices - {head(node).name}))


def is_pi_a_chance(parts: list[Node]) -> bool:
    """Whether π is a probability and not the constant, as in `1 - π` and `π^k`."""
    return any(
        part.args == (ONE, PI) if part.op == "sub" else part.args[0] == PI and part.args[1].op == "sym"
        for part in parts
        if part.op in ("sub", "pow")
    )


def with_variables(node: Node, opaque_calls: bool = False) -> Node:
    """Replaces named things by `var` nodes, whose operands are the indices that sums bind.

    With `opaque_calls`, terms such as `E[X]` and `σ(z)` are names too.
    """
    return _Naming(node, opaque_calls).convert(node, {})


class _Naming:
    def __init__(self, whole: Node, opaque_calls: bool) -> None:
        parts, self.opaque_calls = walk(whole), opaque_calls
        every_index = {label(part.args[0]) for part in parts if part.op in ("sum", "prod")}
        self.ignored = _CUSTOMARY_INDICES | {index.rstrip("'") for index in every_index}
        self.has_chance = is_pi_a_chance(parts)
        has_indices = not self.ignored.isdisjoint([part.name for part in parts])
        self.ambiguous = _told_apart_by_index(whole, self.ignored, every_index) if has_indices else set()

    def convert(self, node: Node, bound: dict[Node, bool]) -> Node:
        """`bound` holds the indices in scope, and whether each one counts rather than picks."""
        op, args, name = node.op, node.args, node.name
        if op in ("sum", "prod"):
            index, first, last, body = args
            # A sum over the examples may leave their index off.
            if last.op == index.op == "sym" and body.args and index not in walk(body) and not _subscripts(body, index):
                index = first = last = NOTHING
            counts = first is not NOTHING and last is not NOTHING and not _subscripts(body, index)
            ends = (self.convert(first, bound), self.convert(last, bound)) if counts else (NOTHING, NOTHING)
            inner = self.convert(body, {**bound, index: counts})
            return Node(op, (index if index is NOTHING else _counter(index), *ends, inner), name)
        if op == "integral" and args[1] is not NOTHING:
            return Node(op, (_counter(args[0]), *(self.convert(arg, {**bound, args[0]: True}) for arg in args[1:])))
        if bound.get(node):
            return _counter(node)
        if op == "pow" and args[0] == E:
            return Node(op, (Node("const", (), "e"), self.convert(args[1], bound)), name)
        if node == PI and not self.has_chance:
            return Node("const", (), name)
        if op == "call" and name in ("log", "norm") and len(args) == 2 and args[1].name in ("b", "F", "e"):
            return self.convert(Node(op, args[:1], name), bound)
        if _is_named(node, self.opaque_calls):
            indices = dict.fromkeys(_counter(inner) for inner in walk(node) if inner in bound) if bound else ()
            name = key(node, self.ignored)
            return Node("var", tuple(indices), quantity(label(node) if name in self.ambiguous else name, node))
        return Node(op, tuple([self.convert(arg, bound) for arg in args]), name) if args else node


def _told_apart_by_index(node: Node, ignored: frozenset[str], bound: set[str]) -> set[str]:
    """Names whose indices matter: `x_i` beside `x_j`, `n_i` beside `n`, `p(x, y)` beside `p(x)`."""
    seen: dict[str, set[tuple[str, ...]]] = {}

    def visit(part: Node) -> Node | None:
        if not is_name(part):
            return None
        if label(part) not in bound:
            used = tuple(inner.name for inner in walk(part) if inner.name in ignored and inner is not head(part))
            seen.setdefault(key(part, ignored), set()).add(used)
        return part

    rewrite(node, visit)
    # In `x_i / Σ_j x_j` both are one variable, as a sum binds one index and not the other. Otherwise they are two.
    return {
        name
        for name, uses in seen.items()
        if len({len(indices) for indices in uses}) > 1
        or any({*a} & bound == {*b} & bound and {*a} != {*b} for a, b in combinations(uses, 2))
    }


def _counter(index: Node) -> Node:
    return Node("sym", (), quantity("#" + label(index), index))


def _subscripts(body: Node, index: Node) -> bool:
    return any(part.op in ("index", "apply") and is_name(part) and index in walk(part) for part in walk(body))


def ranges_of_items(node: Node) -> list[tuple[Node, Node]]:
    """The limits that `with_variables` drops, as their sums run over all the items of a vector."""
    sums = (part.args for part in walk(node) if part.op in ("sum", "prod"))
    return [(first, last) for index, first, last, body in sums if last is not NOTHING and _subscripts(body, index)]


def _is_named(node: Node, opaque_calls: bool) -> bool:
    if node.op == "call":
        return opaque_calls and node.name in (*MOMENTS, "sigmoid")
    return is_name(node) or node.op in ("grad", "deriv", "best") or head(node).op == "deriv"


def variables(*nodes: Node) -> list[QuantityName]:
    found = {part.name: None for node in nodes for part in walk(node) if part.op == "var"}
    return [name for name in found if isinstance(name, QuantityName)]


def with_scores_named(node: Node) -> Node:
    """With each linear score, such as `w^T x + b`, and each `t + 1` as one variable, to match a pack's plain input."""

    def named(part: Node) -> Node | None:
        if not _is_score(part):
            return None
        indices = tuple(dict.fromkeys(inner for inner in walk(part) if inner.op == "sym"))
        return Node("var", indices, quantity(" ".join(variables(part)), part))

    return node if _is_score(node) else rewrite(node, named)


def _is_score(node: Node) -> bool:
    if node.op == "add" and node.args[0].name == "t" and node.args[1] == ONE:
        return True
    if node.op == "add":
        return any(arg.op == "var" for arg in node.args) and any(map(_is_score, node.args))
    is_inner = node.op == "dot" or (node.op == "mul" and node.args[0].op == "transpose")
    return is_inner and all(inner.op in ("var", "transpose", "sym") for arg in node.args for inner in walk(arg))


def with_constants_named(node: Node) -> list[Node]:
    """With each number in turn as a variable, as a note may write `0.1` for the learning rate."""
    literals = dict.fromkeys(part for part in walk(node) if part.op == "num" and part.name not in ("0", "1", "2"))
    return [rewrite(node, {each: Node("var", (), quantity("#" + each.name, each))}.get) for each in literals]
