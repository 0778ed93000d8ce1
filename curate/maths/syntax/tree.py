"""The expression tree that every notation is parsed into."""

from collections import Counter
from collections.abc import Callable, Mapping

from msgspec import Struct


class Unreadable(Exception):  # noqa: N818
    """The text is not maths that we can read in full."""


class Node(Struct, frozen=True, cache_hash=True, gc=False):
    """An operator and its operands; leaves and calls carry a name as well."""

    op: str
    args: tuple["Node", ...] = ()
    name: str = ""


class Spelled(str):
    """A node's name that remembers how the note wrote it, and where the whole node stands in its formula.

    It equals the plain name, so two nodes are equal wherever they stand, and it outlives a rewriting of the tree.
    """

    __slots__ = ("font", "place", "spelling")
    spelling: str
    font: str
    place: tuple[str, int, int] | None


def spelled(name: str, spelling: str, font: str = "") -> Spelled:
    result = Spelled(name)
    result.spelling, result.font, result.place = spelling, font, None
    return result


def place(node: Node) -> tuple[str, int, int] | None:
    """The formula that it was read from, and its offsets there."""
    return getattr(origin(node).name, "place", None)


def origin(node: Node) -> Node:
    """The expression as it was written, if the node is a variable that stands for one; else the node."""
    return getattr(node.name, "origin", node)


def font(node: Node) -> str:
    return getattr(head(node).name, "font", "")


def number(value: object) -> Node:
    return Node("num", (), str(value))


def symbol(name: str) -> Node:
    return Node("sym", (), name)


NOTHING = Node("nothing")
ZERO, ONE, TWO = number(0), number(1), number(2)
E, PI = symbol("e"), symbol("π")


def walk(node: Node) -> list[Node]:
    """The node and everything in it, in reading order."""
    return _walked(node.args, [node])


def _walked(nodes: tuple[Node, ...], found: list[Node]) -> list[Node]:
    for node in nodes:
        found.append(node)
        if node.args:
            _walked(node.args, found)
    return found


def size(node: Node) -> int:
    return len([part for part in walk(node) if part.op != "nothing"])


def uses(node: Node, *ops: str) -> bool:
    parts = [node]
    for part in parts:
        if part.op in ops:
            return True
        parts += part.args
    return False


def names(node: Node, op: str = "sym") -> list[str]:
    """The distinct names of one kind of node, in reading order."""
    return list({part.name: None for part in walk(node) if part.op == op})


def rewrite(node: Node, replace: Callable[[Node], Node | None]) -> Node:
    """Replaces subtrees from the top down; `replace` returns None to look inside one."""
    new = replace(node)
    if new is not None:
        return new
    return Node(node.op, tuple([rewrite(arg, replace) for arg in node.args]), node.name) if node.args else node


def substitute(node: Node, replacements: Mapping[Node, Node]) -> Node:
    return rewrite(node, replacements.get)


def head(node: Node) -> Node:
    """The symbol under any subscripts, primes and arguments: `Q` of `Q_t'(s, a)`."""
    while node.op in ("index", "apply", "prime"):
        node = node.args[0]
    return node


def is_name(node: Node) -> bool:
    """Whether the node only names something, as `y`, `x_i` and `f(x)` do."""
    return head(node).op == "sym"


def terms(node: Node) -> list[tuple[str, Node]]:
    """The terms of a sum, each with its sign."""
    found = []
    while node.op in ("add", "sub"):
        found.append(("+" if node.op == "add" else "-", node.args[1]))
        node = node.args[0]
    return [("-", node.args[0]) if node.op == "neg" else ("+", node), *reversed(found)]


def signature(node: Node) -> Counter[tuple[str, str]]:
    """What is left of an expression when its order is set aside."""
    return Counter(
        (part.op.replace("dot", "mul"), "" if part.op in ("mul", "sum") else part.name) for part in walk(node)
    )


def factors(node: Node) -> list[Node]:
    return [each for arg in node.args for each in factors(arg)] if node.op in ("mul", "dot") else [node]
