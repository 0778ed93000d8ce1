"""What a page has said of its names so far: their types, their shapes and their definitions."""

import re
from functools import cached_property
from typing import Literal

from msgspec import Struct

from curate.maths.semantics import NEAR
from curate.maths.syntax.macros import Macros
from curate.maths.syntax.tree import (
    TWO,
    Node,
    factors,
    font,
    head,
    is_name,
    names,
    rewrite,
    size,
    substitute,
    symbol,
    uses,
    walk,
)

# `other` is for a name that is known not to be a number, such as a member of a group.
Type = Literal["number", "whole", "tensor", "other"]

_CUSTOMARY: dict[str, Type] = dict.fromkeys("nmkNijK", "whole")
_SETS: dict[str, Type] = {"N": "whole", "Z": "whole", "R": "number", "Q": "number", "C": "number"}
_LAYOUT = re.compile(r"\\(?:math\w+|boldsymbol|bm|vec|left|right)\b|[\s{}]+")
_LARGEST = 400


class Definition(Struct, frozen=True):
    """It is `partial` if it may hold in some range only, and `revised` if the name had another before."""

    parameters: tuple[Node, ...]
    body: Node
    offset: int
    is_partial: bool
    is_revised: bool


class Scope:
    """`offset` is how far the page has been read. A card has a scope of its own.

    It `is_algebra` if it is on groups, rings and the like, whose signs follow other rules.
    """

    def __init__(self, text: str, macros: Macros, is_algebra: bool = False) -> None:
        self.text, self.offset, self.macros, self.is_algebra = text, 0, macros, is_algebra
        self.types: dict[str, Type] = {}
        self.shapes: dict[Node, tuple[tuple[Node, ...], int]] = {}
        self._definitions: dict[Node, Definition] = {}

    def type_of(self, node: Node) -> Type:
        name = head(node).name
        return self.types.get(name) or ("tensor" if font(node) == "bold" else _CUSTOMARY.get(name, "number"))

    def declare(self, name: Node, container: Node) -> None:
        """Records the type and the shape that `name ∈ container` gives."""
        space, power = container.args if container.op == "pow" else (container, None)
        kind = _SETS.get(head(space).name.strip("\\")[:1]) if font(space) or space.name[:1] == "\\" else None
        if kind and power and head(power).name not in ("+", "-"):
            self.types[head(name).name] = "tensor"
            self.shapes[name] = tuple(factors(power)) if power.name != "implicit" else (power,), self.offset
        elif kind or container.op == "list":
            self.types[head(name).name] = kind or "number"
        elif container.op == "sym" and container.name in "GHRS" and name.op == "sym" and name.name not in "ijkstxy":
            self.types[name.name] = "other"

    def constrain(self, left: Node, right: Node) -> None:
        """Records that a name which equals its own square is no arbitrary number."""
        if is_name(right) and left in (Node("pow", (right, TWO)), Node("mul", (right, right), left.name)):
            self.types[head(right).name] = "other"

    def define(self, left: Node, right: Node, is_partial: bool) -> None:
        name, parameters = (left.args[0], left.args[1:]) if left.op == "apply" else (left, ())
        if not is_name(name) or uses(name, "prime") or any(parameter.op != "sym" for parameter in parameters):
            return
        earlier = self._definitions.pop(name, None)
        if head(name).name not in names(right) and not is_name(right):
            is_revised = earlier is not None and (earlier.is_revised or earlier.body != right)
            self._definitions[name] = Definition(parameters, right, self.offset, is_partial, is_revised)

    def definition(self, name: Node) -> Definition | None:
        """The definition in force here. Letters are reused, so a distant one holds only for a function defined once."""
        found = self._definitions.get(name)
        return found if found and (self.is_near(found.offset) or (found.parameters and not found.is_revised)) else None

    def is_near(self, offset: int) -> bool:
        return self.offset - offset < NEAR

    def expanded(self, node: Node, only_functions: bool = False) -> Node:
        """With defined names replaced by what they stand for. `only_functions` leaves given values as they are."""
        for _ in range(3):
            if self._definitions.keys().isdisjoint(walk(node)):
                break
            wider = rewrite(node, lambda part: self._meaning(part, only_functions))
            if wider == node or size(wider) > _LARGEST:
                break
            node = wider
        return node

    def _meaning(self, node: Node, only_functions: bool, held: Node | None = None) -> Node | None:
        if node.op == "deriv":
            # The variable of differentiation stays a variable, even where it has a definition.
            body = rewrite(node.args[0], lambda part: self._meaning(part, True, node.args[1]))
            return Node("deriv", (body, *node.args[1:]))
        name, arguments = (node.args[0], node.args[1:]) if node.op == "apply" else (node, ())
        order = 0
        while name.op == "prime":
            name, order = name.args[0], order + 1
        found = self.definition(name) if name != held and name.op in ("sym", "index") else None
        if found is None:
            return node if node.op == "index" or (is_name(node) and not arguments) else None
        free = [symbol(letter) for letter in names(found.body) if letter not in ("e", "π")]
        parameters = found.parameters or (tuple(free) if len(free) == 1 and order else ())
        fits = (not arguments or len(arguments) == len(parameters)) and (not order or len(parameters) == 1)
        if not fits or (only_functions and not free):
            return node
        if not order:
            return substitute(found.body, dict(zip(parameters, arguments, strict=False)))
        body = found.body
        for _ in range(order - 1):
            body = Node("deriv", (body, parameters[0]))
        return Node("deriv", (body, parameters[0], *(arguments if arguments != parameters else ())))

    def count(self, written: str) -> int:
        """How often the page writes this, in any type and spacing."""
        return self._plain.count(_LAYOUT.sub("", written))

    def mentions_nearby(self, letter: str) -> int:
        """How often the letter stands by itself, or among subscripts, around the place that is being read."""
        nearby = self.text[max(0, self.offset - NEAR) : self.offset + NEAR]
        return len(
            re.findall(rf"(?<![a-zA-Z\\'’]){letter}(?![a-zA-Z]|\.\w)|_\{{?[a-z]{{1,2}}{letter}|_\{{{letter}", nearby)
        )

    @cached_property
    def _plain(self) -> str:
        return _LAYOUT.sub("", self.text)
