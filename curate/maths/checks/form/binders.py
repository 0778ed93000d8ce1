"""Counters and indices: each is bound by a sum, an integral or a limit, or is free on both sides."""

from collections.abc import Iterator

from msgspec import Struct

from curate.maths.explain import Verdict, quoted
from curate.maths.semantics.claim import Claim
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, is_name, names, place, symbol, uses, walk

_COUNTERS = frozenset("ijk")
_LABELS = frozenset({"min", "max", "in", "out", "init", "mix", "obj", "kin", "lin"})
_SUMMED = frozenset("ijklmnt")


class _Counter(Struct, frozen=True):
    """`outer` holds the letters that are bound around it."""

    node: Node
    letter: str
    body: Node
    outer: frozenset[str]


def check(claim: Claim) -> Verdict | None:
    for side in claim.sides:
        for binder in _binders(side.tree, frozenset()) if _binds(side) else ():
            others = [each for each in claim.sides if each is not side]
            if found := _own_limit(binder) or _unused(binder, side, others) or _outlived(binder, others):
                return Verdict("wrong", found[0], "index", side, advice=found[1])
    return _stray(claim)


def one_sided(claim: Claim) -> frozenset[str]:
    """The counters that are free on the right, and not on a left side that has one of its own."""
    left, right = claim.sides[0].tree, claim.sides[min(1, len(claim.sides) - 1)].tree
    is_indexed = not _COUNTERS.isdisjoint(_free(left, only_indices=True))
    return (_free(right, only_indices=True) & _COUNTERS) - _free(left) if is_indexed else frozenset()


def _binds(side: Side) -> bool:
    return any(token.kind in ("∑", "∏", "∫") or token.text == "lim" for token in side.tokens)


def _binders(node: Node, outer: frozenset[str]) -> Iterator[_Counter]:
    if bound := _bound_by(node):
        counter = node.args[1].args[0] if node.op == "limit" else node.args[0]
        if counter.op == "sym" and len(counter.name) == 1 and node.op not in ("big", "best"):
            yield _Counter(node, counter.name, node.args[0 if node.op == "limit" else 3], outer)
    for arg in node.args:
        yield from _binders(arg, outer | bound) if arg.args else ()


def _bound_by(node: Node) -> frozenset[str]:
    if node.op in ("sum", "prod", "integral", "big"):
        return _letters(node.args[0])
    is_approach = node.op == "limit" and node.args[1].op == "relation"
    return (
        _letters(node.args[1].args[0] if is_approach else node.args[1])
        if is_approach or node.op == "best"
        else frozenset()
    )


def _letters(node: Node) -> frozenset[str]:
    """The letters of its short names, as the `ij` of a subscript is two indices."""
    return frozenset(letter for name in names(node) if len(bare := name.partition("_")[0]) < 5 for letter in bare)


def _free(node: Node, only_indices: bool = False) -> frozenset[str]:
    if node.op == "sym":
        return frozenset() if only_indices or node.name in _LABELS else _letters(node)
    inner = (_free(arg, only_indices and not (node.op == "index" and at)) for at, arg in enumerate(node.args))
    return frozenset().union(*inner) - _bound_by(node)


def _own_limit(binder: _Counter) -> tuple[str, str] | None:
    if binder.node.op in ("sum", "prod") and binder.node.args[1] == symbol(binder.letter):
        return f"`{binder.letter}` starts at itself", "give the first value that it takes"
    return None


def _unused(binder: _Counter, side: Side, others: list[Side]) -> tuple[str, str] | None:
    """A message and advice, if the terms of a sum lack its counter and something shows that they need it."""
    node, letter, body = binder.node, binder.letter, binder.body
    if node.op not in ("sum", "prod") or letter in _letters(body) or uses(body, "dots", "nothing", "opaque"):
        return None
    # The parser may have ended the terms too soon.
    after = (token for token in side.tokens if token.start >= (place(body) or ("", 0, 0))[2])
    is_used_later = any(token.kind == "word" and len(token.text) < 4 and letter in token.text for token in after)
    if is_used_later or not all(each.readings for each in others):
        return None
    last, idle = node.args[2], f"the terms do not depend on `{letter}`"
    uses_last = any(part.op in ("index", "apply") and last in part.args[1:] for part in walk(body))
    if uses_last and last.op == "sym" and is_name(body):
        return idle, f"`{last.name}` is only the last value that it takes"
    means = [name for name in names(body) if f"{name}_bar" in names(body) and not uses(body, "index")]
    if means and letter in _COUNTERS:
        return idle, f"`{means[0]}` may have lost its subscript"
    if len(strays := _unexplained_indices(binder, side, others)) == 1:
        return f"the counter is `{letter}`, but what follows it uses `{min(strays)}`", "use one letter for both"
    return None


def _unexplained_indices(binder: _Counter, side: Side, others: list[Side]) -> frozenset[str]:
    """The indices of the terms that nothing else in the formula gives a meaning, as the `i` of `∑_j x_i`."""
    node, letter, body = binder.node, binder.letter, binder.body
    # In `e^{z_i} / ∑_j e^{z_i}` the `i` has a meaning outside, and is still wrong inside.
    is_share = any(part.op == "div" and part.args[1] is node and part.args[0] == body for part in walk(side.tree))
    known = binder.outer.union(*map(_letters, node.args[1:3]))
    if not is_share:
        known = known.union(_free_outside(side.tree, node), *(_free(each.tree) for each in others))
    found = (_free(body, only_indices=True) & _SUMMED) - known
    found = found & _COUNTERS or found
    is_alike = is_share or found <= _COUNTERS or letter not in _COUNTERS
    return found if letter in _SUMMED and is_alike else frozenset()


def _free_outside(tree: Node, binder: Node) -> frozenset[str]:
    if tree is binder:
        return frozenset()
    return _letters(tree) if tree.op == "sym" else frozenset().union(*(_free_outside(arg, binder) for arg in tree.args))


def _outlived(binder: _Counter, others: list[Side]) -> tuple[str, str] | None:
    """A message and advice, if the other side has the index that was summed over, and lacks the one that was not."""
    if binder.node.op != "sum" or binder.letter not in _COUNTERS or binder.outer:
        return None
    pairs = (part.args[1] for part in walk(binder.body) if part.op == "index" and is_name(part))
    left = (
        {letter for each in pairs if binder.letter in _letters(each) for letter in _letters(each)}
        & _free(binder.node)
        & _COUNTERS
    )
    for other in others if len(left) == 1 else ():
        free = _free(other.tree)
        if other.tree.op == "index" and binder.letter in _free(other.tree, only_indices=True) and left.isdisjoint(free):
            return (
                f"`{binder.letter}` is summed over, and still stands in `{other.text}`",
                f"the index that is left is `{min(left)}`",
            )
    return None


def _stray(claim: Claim) -> Verdict | None:
    """An index that nothing introduces, where a sum or the left side has introduced another."""
    if not claim.is_equation or len({token.text for side in claim.sides for token in side.tokens} & _COUNTERS) < 2:
        return None
    if any(
        uses(side.tree, "relation", "best", "list", "opaque", "big", "dots", "nothing") and not _binds(side)
        for side in claim.sides
    ):
        return None
    left, right = claim.sides[0].tree, claim.sides[1]
    lost, loose = (_free(left, only_indices=True) & _COUNTERS) - _letters(right.tree), one_sided(claim)
    if (
        len(lost) == len(loose) == 1
        and is_name(left)
        and any(each.letter in loose for each in _binders(right.tree, frozenset()))
    ):
        return Verdict(
            "wrong", f"`{min(loose)}` stands outside its sum, and the left side has `{min(lost)}`", "index", right
        )
    given = _free(left, only_indices=True) if left.op == "index" else frozenset()
    places = [
        (side, side.tree, given)
        for side in claim.sides[1:]
        if not any(token.text in ("max", "min") for token in side.tokens)
    ]
    places += [
        (side, each.body, frozenset(each.letter)) for side in claim.sides for each in _binders(side.tree, frozenset())
    ]
    for side, part, in_use in (
        (side, part, letters & _COUNTERS) for side, tree, letters in places for part in walk(tree)
    ):
        if part.op != "index" or part.args[0].op != "sym" or (letter := part.args[1].name) not in _COUNTERS:
            continue
        written = quoted(part, side)
        start, _, end = written.rpartition(letter)
        usual = [
            f"{start}{other}{end}" for other in sorted(in_use - {letter}) if claim.scope.count(f"{start}{other}{end}")
        ]
        if usual and claim.scope.count(written) == 1 and claim.scope.mentions_nearby(letter) == 1:
            return Verdict(
                "wrong",
                f"nothing says what the `{letter}` of `{written}` is",
                "index",
                side,
                advice=f"elsewhere the page has `{usual[0]}`",
            )
    return None
