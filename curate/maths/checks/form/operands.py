"""What is left when a part of a definition was copied and never edited: `d = u_k - u_k`."""

from curate.maths.explain import Verdict, quoted
from curate.maths.semantics.claim import Claim
from curate.maths.syntax.tree import Node, is_name, names, place, uses, walk


def check(claim: Claim) -> Verdict | None:
    # On the way to a result, parts cancel on purpose.
    if len(claim.sides) != 2 or claim.relations[0].kind != "=" or len(claim.siblings) > 2:
        return None
    name, value = claim.sides
    if not (name.readings and value.readings and _is_general(name.tree)) or name.tree in walk(value.tree):
        return None
    copied = next(filter(_takes_from_itself, walk(value.tree)), None)
    if copied is None or not claim.meant.of_numbers:
        return None
    message = f"`{quoted(copied.args[0], value)}` stands on both sides of its sign"
    return Verdict("wrong", message, "repeat", value, advice="one may have been copied and left unchanged")


def _is_general(name: Node) -> bool:
    """Whether it is no special case. In `d(x, x)` and `f(0)`, a repeat on the right is meant."""
    symbols = [part for part in walk(name) if part.op == "sym"]
    return is_name(name) and len(set(symbols)) == len(symbols) and not uses(name, "num")


def _takes_from_itself(node: Node) -> bool:
    if node.op != "sub" or node.args[0] != node.args[1] or node.args[0].op == "sym":
        return False
    # The tree drops some marks, such as a font, that tell two names apart.
    return bool(names(node)) and not uses(node, "dots") and _written(node.args[0]) == _written(node.args[1])


def _written(node: Node) -> str:
    source, start, end = place(node) or ("", 0, 0)
    return "".join(source[start:end].split()).replace("{", "").replace("}", "")
