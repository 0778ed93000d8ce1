"""What an entry has defined so far: `f(x) = x^2`, `u = cos x`, `q = 1 - p`."""

from curate.maths.tree import Node, head, is_name, names, rewrite, substitute, symbol, uses, walk

_MAX_SIZE = 400


class Definitions:
    def __init__(self) -> None:
        self._known: dict[Node, tuple[tuple[Node, ...], Node]] = {}

    def record(self, left: Node, right: Node) -> None:
        """The latest definition of a name replaces the earlier ones."""
        name, parameters = (left.args[0], left.args[1:]) if left.op == "apply" else (left, ())
        if not is_name(name) or uses(name, "prime") or any(parameter.op != "sym" for parameter in parameters):
            return
        self._known.pop(name, None)
        if head(name).name not in names(right) and not is_name(right):
            self._known[name] = (parameters, right)

    def expand(self, node: Node, only_functions: bool = False) -> Node:
        """Replaces defined names by what they stand for. `only_functions` leaves constants as they are."""
        for _ in range(3):
            expanded = rewrite(node, lambda part: self._meaning(part, only_functions))
            if expanded == node or sum(1 for _ in walk(expanded)) > _MAX_SIZE:
                break
            node = expanded
        return node

    def _meaning(self, node: Node, only_functions: bool) -> Node | None:
        if node.op == "deriv":
            # The variable of differentiation stays a variable, even where it has a definition.
            held = Definitions()
            held._known = {name: meaning for name, meaning in self._known.items() if name != node.args[1]}
            return Node("deriv", (held.expand(node.args[0], only_functions=True), node.args[1]))
        name, arguments = (node.args[0], node.args[1:]) if node.op == "apply" else (node, ())
        order = 0
        while name.op == "prime":
            name, order = name.args[0], order + 1
        if name not in self._known:
            return node if node.op == "index" or (is_name(node) and not arguments) else None
        parameters, body = self._known[name]
        free = [symbol(letter) for letter in names(body) if letter not in ("e", "π")]
        if only_functions and not free:
            return node
        parameters = parameters or (tuple(free) if len(free) == 1 and order else ())
        if (arguments and len(arguments) != len(parameters)) or (order and len(parameters) != 1):
            return node
        if order and arguments not in ((), parameters):
            return node
        for _ in range(order):
            body = Node("deriv", (body, parameters[0]))
        return substitute(body, dict(zip(parameters, arguments, strict=False)))
