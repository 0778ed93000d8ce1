"""The slips that people make in a formula, undone one at a time."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from curate.maths.numeric.chance import probability
from curate.maths.syntax.render import render
from curate.maths.syntax.tree import NOTHING, ONE, TWO, Node, Unreadable, number, rewrite, size, walk

_MAX_SIZE = 90
_SIGNS = {"add": "+", "sub": "-", "mul": "*", "dot": "*", "div": "/"}
_CONFUSED = {"add": ("sub", "mul"), "sub": ("add", "mul"), "mul": ("div", "add"), "dot": ("div",), "div": ("mul",)}
_CONFUSED_FUNCTIONS = {"sin": "cos", "cos": "sin", "max": "min", "min": "max", "sinh": "cosh", "cosh": "sinh"}
_BOUND_NAMES = {("sum", 0), ("prod", 0), ("integral", 0), ("deriv", 1)}
_LEAVES = ("var", "unknown", "probability", "alias")


class Repair(NamedTuple):
    """`advice` has a `{}` for each of `parts`."""

    node: Node
    advice: str
    parts: tuple[Node, ...] = ()

    def explain(self, latex: bool) -> str:
        return self.advice.format(*(f"`{render(part, latex)}`" for part in self.parts))


def repairs(node: Node, spare: tuple[Node, ...] = ()) -> Iterator[Repair]:
    """Every expression one slip away. `spare` holds variables that a slip may have left out."""
    if size(node) > _MAX_SIZE:
        return
    leaves = tuple(dict.fromkeys([*(part for part in walk(node) if part.op in _LEAVES), *spare]))
    yield from _everywhere(node, leaves)
    for first, second in combinations(leaves[: len(leaves) - len(spare)][:6], 2):
        yield Repair(rewrite(node, {first: second, second: first}.get), "{} and {} are exchanged", (first, second))
    for variable in spare:
        yield Repair(Node("mul", (variable, node)), "the factor {} is missing", (variable,))
    for part, count in Counter(part for part in walk(node) if part.args and part.op not in _LEAVES).items():
        # A slip is often made twice, as in both ends of a range.
        if count > 1:
            for repair in _here(part, ()):
                yield repair._replace(node=rewrite(node, {part: repair.node}.get))


def factor_repairs(node: Node) -> Iterator[Repair]:
    """One term of a sum has lost a factor or kept one too many, or `1 - p` stands for `p`."""
    if size(node) > _MAX_SIZE:
        return
    letters = dict.fromkeys(part for part in walk(node) if part.op == "var")
    for part in dict.fromkeys(part for part in walk(node) if part.op == "sub" and part.args[0] == ONE):
        yield Repair(rewrite(node, {part: part.args[1]}.get), "{} should be {}", (part, part.args[1]))
    sums = [part for part in walk(node) if part.op in ("add", "sub")]
    for whole, at in ((whole, at) for whole in sums for at in (0, 1) if whole.args[at].op not in ("add", "sub")):
        term = whole.args[at]
        changes = [(Node("mul", (letter, term)), "the factor {} is missing before {}", letter) for letter in letters]
        if term.op in ("mul", "dot"):
            changes += [(term.args[1 - i], "the factor {} does not belong in {}", term.args[i]) for i in (0, 1)]
        for changed, advice, factor in changes:
            repaired = whole._replace(args=(*whole.args[:at], changed, *whole.args[at + 1 :]))
            yield Repair(rewrite(node, {whole: repaired}.get), advice, (factor, term))


def _everywhere(node: Node, leaves: tuple[Node, ...]) -> Iterator[Repair]:
    if node is NOTHING or node.name == "→":
        return
    yield from _here(node, leaves)
    if node.op not in _LEAVES:
        for at, arg in enumerate(node.args):
            for repair in _everywhere(arg, leaves) if (node.op, at) not in _BOUND_NAMES else ():
                if (
                    node.op in ("sub", "div")
                    and repair.node.name
                    and repair.node.name == node.args[1 - at].name
                    and repair.node.op == "var"
                ):
                    continue
                whole = Node(node.op, (*node.args[:at], repair.node, *node.args[at + 1 :]), node.name)
                yield Repair(whole, repair.advice, repair.parts)


def _here(node: Node, leaves: tuple[Node, ...]) -> Iterator[Repair]:
    op, args, name = node
    for other in _CONFUSED.get(op, ()):
        starts_with_number = next(part for part in walk(args[1]) if not part.args).op == "num"
        if (
            (name != "implicit" or other == "div")
            and not (op == "sub" and other == "mul" and starts_with_number)
            and (other != "mul" or op == "div" or ONE not in args)
        ):
            yield Repair(Node(other, args), f"`{_SIGNS[op]}` should be `{_SIGNS[other]}` before {{}}", args[1:])
    if op == "neg":
        yield Repair(args[0], "the minus before {} does not belong", args)
        return
    if op in ("div", "sub"):
        yield Repair(Node(op, args[::-1]), "{} and {} are the wrong way round", args)
    if op == "num":
        yield from _other_numbers(node)
    if op in _LEAVES:
        yield from (Repair(leaf, "{} should be {}", (node, leaf)) for leaf in leaves if leaf != node)
    if op == "probability":
        yield from _other_events(node, leaves)
    if op == "pow" and args[0].op != "const":
        yield Repair(args[0], "{} should not be raised to a power", args[:1])
    if op == "call" and name == "sqrt":
        yield Repair(args[0], "the root over {} does not belong", args)
    if op == "call" and name in _CONFUSED_FUNCTIONS:
        yield Repair(Node(op, args, _CONFUSED_FUNCTIONS[name]), f"`{name}` should be `{_CONFUSED_FUNCTIONS[name]}`")
    yield from _regrouped(node)
    yield Repair(Node("neg", (node,)), "a minus is missing before {}", (node,))
    if op != "num":
        yield Repair(Node("pow", (node, TWO)), "{} should be squared", (node,))
        yield Repair(Node("call", (node,), "sqrt"), "{} belongs under a root", (node,))
        yield Repair(Node("mul", (TWO, node)), "a factor 2 is missing before {}", (node,))


def _other_numbers(node: Node) -> Iterator[Repair]:
    if node.name.isdigit() and len(node.name) < 4:
        value = int(node.name)
        for other in sorted({1, 2, 3, 4, 6, value + 1, abs(value - 1), value * 2} - {value}):
            yield Repair(number(other), "{} should be {}", (node, number(other)))


def _other_events(node: Node, leaves: tuple[Node, ...]) -> Iterator[Repair]:
    origins = [getattr(leaf.name, "origin", NOTHING) for leaf in leaves if leaf.op == "probability"]
    letters = dict.fromkeys(
        part for origin in origins for arg in origin.args[1:] for part in walk(arg) if part.op == "sym"
    )
    written = getattr(node.name, "origin", NOTHING)
    for origin in _one_letter_changed(written, tuple(letters)):
        with suppress(Unreadable):
            other = probability(origin, {})
            yield Repair(other, "{} should be {}", (node, other))


def _one_letter_changed(node: Node, letters: tuple[Node, ...]) -> Iterator[Node]:
    if node.op == "sym":
        yield from (letter for letter in letters if letter != node)
    if node.op == "given":
        yield node._replace(args=node.args[::-1])
    for at, arg in enumerate(node.args):
        for other in _one_letter_changed(arg, letters) if at or node.op != "apply" else ():
            yield node._replace(args=(*node.args[:at], other, *node.args[at + 1 :]))


def _regrouped(node: Node) -> Iterator[Repair]:
    op, args, _ = node
    if op == "div" and args[1].op == "call" and args[1].name == "sqrt" and args[0] != ONE:
        top = args[0].args[0] if args[0].op == "neg" else args[0]
        rooted = Node("call", (Node("div", (top, args[1].args[0])),), "sqrt")
        yield Repair(rooted if top is args[0] else Node("neg", (rooted,)), "the {} belongs under the root", (top,))
    if op == "div" and args[1].op in ("add", "sub"):
        bottom, outside = args[1].args
        yield Repair(
            Node(args[1].op, (Node("div", (args[0], bottom)), outside)), "{} belongs outside the fraction", (outside,)
        )
    if op in ("add", "sub") and args[0].op == "div":
        top, bottom = args[0].args
        yield Repair(Node("div", (top, Node(op, (bottom, args[1])))), "{} belongs in the denominator", args[1:])
    if op in ("add", "sub") and args[1].op == "div":
        top, bottom = args[1].args
        yield Repair(Node("div", (Node(op, (args[0], top)), bottom)), "{} belongs in the numerator", args[:1])
