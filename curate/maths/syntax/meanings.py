"""Gives meaning to parsed shapes: a fraction of differentials is a derivative, a raised T a transpose."""

from collections.abc import Callable

from curate.maths.syntax.tree import NOTHING, ONE, Node, font, head, names, rewrite, spelled, symbol, uses, walk

_LETTER_FUNCTIONS = {("E", 1): "mean", ("σ", 1): "sigmoid", ("Γ", 1): "gamma", ("U", 2): "uniform", ("N", 2): "normal"}


def accented(node: Node, accent: str, spelling: str | None) -> Node:
    """An accent makes a new name: `\\hat{y_i}` is `y_hat` with an index."""
    if node.op == "index":
        return Node("index", (accented(node.args[0], accent, None), node.args[1]), node.name)
    if node.op != "sym":
        return Node("opaque", (node,), accent)
    name = f"{node.name}_{accent}"
    return symbol(spelled(name, spelling or "", font(node)))


def raised(base: Node, exponent: Node) -> Node:
    if exponent == symbol("T") and base.op != "num" and base != symbol("e"):
        return Node("transpose", (base,))
    return Node("pow", (base, exponent))


def call(function: Node, arguments: list[Node], bracket: str) -> Node:
    if function.op == "deriv":
        return function if arguments == [function.args[1]] else Node("apply", (function, *arguments))
    letter = head(function).name
    if letter == "E" and bracket == "[" and function.op == "index":
        function = head(function)
    if function.op == "sym" and (known := _LETTER_FUNCTIONS.get((letter, len(arguments)))):
        return Node("call", tuple(arguments), spelled(known, getattr(letter, "spelling", "")))
    if function == symbol("C") and len(arguments) == 2:
        return Node("call", tuple(arguments), "binom")
    if bracket == "[" and len(arguments) == 1 and letter not in ("P", "Pr", "f", "g", "H"):
        return Node("index", (function, arguments[0]), "bracketed")
    return Node("apply", (function, *arguments))


def fraction(top: Node, bottom: Node, operand: Callable[[], Node]) -> Node:
    """`operand` reads what a bare `d/dx` applies to."""
    if top.op != "diff" or bottom.op != "diff":
        return Node("opaque" if top.op == "diff" and uses(bottom, "diff") else "div", (top, bottom))
    variable = bottom.args[0].args[0] if bottom.args[0].op == "pow" else bottom.args[0]
    if top.name not in ("1", "2") or variable is NOTHING:
        return Node("opaque", (top, bottom))
    node = Node("deriv", (operand() if top.args[0] is NOTHING else top.args[0], variable))
    return node if top.name == "1" else Node("deriv", (node, variable))


def integral(body: Node, lower: Node, upper: Node) -> Node:
    differentials = [part for part in walk(body) if part.op == "diff"]
    if len(differentials) != 1 or (lower is NOTHING) != (upper is NOTHING):
        return Node("big", (lower, upper, body), "∫")
    return Node("integral", (differentials[0].args[0], lower, upper, without_differential(body)))


def without_differential(body: Node) -> Node:
    def dropped(node: Node) -> Node | None:
        if node.op in ("mul", "dot") and node.args[1].op == "diff":
            return node.args[0]
        return ONE if node.op == "diff" else None

    return rewrite(body, dropped)


def series(op: str, body: Node, lower: Node, upper: Node) -> Node:
    """A sum or product, as (index, first, last, body). The parts that the note leaves out are NOTHING."""
    if lower.op == "list" and lower.args and all(part.op == "sym" for part in lower.args):
        for index in reversed(lower.args):
            body = Node(op, (index, NOTHING, NOTHING, body))
        return body
    if lower.op == "relation" and lower.name in ("=", "∈"):
        index, first = lower.args
        return Node(op, (index, first if lower.name == "=" else NOTHING, upper, body), lower.name.strip("="))
    if lower is NOTHING or lower.op == "num":
        return Node(op, (_implied_index(body), lower, upper, body))
    if head(lower).op != "sym":
        return Node("big", (lower, upper, body), op)
    # In `\sum_{children}` the word is no index.
    return Node(op, (lower if lower in walk(body) or len(lower.name) < 3 else NOTHING, NOTHING, upper, body))


def _implied_index(body: Node) -> Node:
    inner = {name for part in walk(body) if part.op in ("sum", "prod") for name in names(part.args[0])}
    subscripts = {name for part in walk(body) if part.op == "index" for name in names(part.args[1])} - inner
    letters = subscripts & set("ijk")
    return symbol(letters.pop()) if len(letters) == 1 else NOTHING
