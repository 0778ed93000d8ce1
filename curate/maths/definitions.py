"""What an entry has defined so far: `f(x) = x^2`, `u = cos x`, `q = 1 - p`."""

from curate.maths.syntax.tree import Node, head, is_name, names, rewrite, substitute, symbol, uses, walk

_MAX_SIZE = 400


class Definitions:
    def __init__(self) -> None:
        self._known: dict[Node, tuple[tuple[Node, ...], Node]] = {}
        self._partial: set[Node] = set()
        self._revised: set[Node] = set()

    def record(self, left: Node, right: Node, is_partial: bool = False) -> None:
        """The latest definition of a name replaces the earlier ones. A partial one may hold in some range only."""
        name, parameters = (left.args[0], left.args[1:]) if left.op == "apply" else (left, ())
        if not is_name(name) or uses(name, "prime") or any(parameter.op != "sym" for parameter in parameters):
            return
        if name in self._known:
            self._revised.add(name)
        if is_partial:
            self._partial.add(name)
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

    def at_point(self, call: Node) -> Node | None:
        """The constant that `f(2)` or `f'(2)` stands for, where f has one definition and no other letters."""
        function, *arguments = call.args
        name = function.args[0] if function.op == "prime" else function
        parameters, body = self._known.get(name, ((), call))
        if name in self._partial | self._revised or len(parameters) != len(arguments) or uses(body, "apply", "index"):
            return None
        if not set(names(body)) <= {"e", "π", *(parameter.name for parameter in parameters)}:
            return None
        if function is name:
            return substitute(body, dict(zip(parameters, arguments, strict=True)))
        # Constants are the only letters that arithmetic admits, so one that is unused stands in for the variable.
        spare = next((symbol(letter) for letter in "πe" if letter not in names(body)), None)
        if spare is None or len(parameters) != 1:
            return None
        return Node("deriv", (substitute(body, {parameters[0]: spare}), spare, *arguments))

    def with_figures(self, node: Node) -> Node | None:
        """The expression with each of its several names as the one plain number that it was given."""
        figures = {
            name: body
            for name, (_, body) in self._known.items()
            if name not in self._revised and name in walk(node) and body.op == "num"
        }
        worked = substitute(node, figures)
        return worked if len(figures) > 1 and not names(worked) and not uses(worked, "apply", "index") else None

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
