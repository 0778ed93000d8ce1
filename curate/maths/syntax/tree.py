"""The expression tree that every notation is parsed into."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Unreadable(Exception):  # noqa: N818
    """The text is not maths that we can read in full."""


class Node(NamedTuple):
    """An operator and its operands; leaves and calls carry a name as well."""

    op: str
    args: tuple["Node", ...] = ()
    name: str = ""


class Spelled(str):
    """A canonical name that remembers how the note wrote it."""

    __slots__ = ("spelling",)
    spelling: str


def spelled(name: str, spelling: str) -> str:
    result = Spelled(name)
    result.spelling = spelling
    return result


def number(value: object) -> Node:
    return Node("num", (), str(value))


def symbol(name: str) -> Node:
    return Node("sym", (), name)


NOTHING = Node("nothing")
ZERO, ONE, TWO = number(0), number(1), number(2)


def walk(node: Node) -> list[Node]:
    """The node and everything in it, in reading order."""
    found, pending = [], [node]
    while pending:
        found.append(node := pending.pop())
        pending += node.args[::-1]
    return found


def size(node: Node) -> int:
    return len([part for part in walk(node) if part.op != "nothing"])


def uses(node: Node, *ops: str) -> bool:
    return any(part.op in ops for part in walk(node))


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
