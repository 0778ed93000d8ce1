"""A term that breaks the pattern of its series, or of its row and column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from curate.maths.explain import Verdict, quoted
from curate.maths.semantics.claim import Claim
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, is_name, place, terms, walk

_SCRIPT = re.compile(r"([_^])\s*(?:\{([^{}]*)\}|(\w))")
_PLACE = re.compile(r"\(?([a-zA-Z])(?:([-+]\d))?\)?|\(?(\d)\)?|,")
_FEWEST = 3


class _Slot(Struct, frozen=True):
    """One index or exponent, as a letter and a number added to it."""

    mark: str
    letter: str
    offset: int

    @property
    def value(self) -> tuple[str, int]:
        return self.letter, self.offset


class _Term(Struct, frozen=True):
    node: Node
    frame: str
    slots: list[_Slot]


def check(claim: Claim) -> Verdict | None:
    for side in claim.sides:
        if len([token for token in side.tokens if token.kind in "_^"]) >= _FEWEST:
            for row, has_dots in _rows(side.tree):
                if odd := _odd_one([_term(each) for each in row], has_dots):
                    return _breaks(odd, side, "the terms around it")
            if odd := _misplaced(side.tree):
                return _breaks(odd, side, "its row and column")
    return None


def _breaks(odd: Node, side: Side, what: str) -> Verdict:
    return Verdict("wrong", f"`{quoted(odd, side)}` breaks the pattern of {what}", "pattern", side)


def _rows(tree: Node) -> Iterator[tuple[list[Node], bool]]:
    inner: set[int] = set()
    for node in walk(tree):
        if node.op in ("add", "sub") and id(node) not in inner:
            row = [term for _, term in terms(node)]
        elif node.op == "list":
            row = [each.args[0] if each.op == "list" and len(each.args) == 1 else each for each in node.args]
        else:
            row = []
        inner.update(map(id, node.args[:1] if node.op in ("add", "sub") else ()))
        if len(row) >= _FEWEST:
            yield [each for each in row if each.op != "dots"], any(each.op == "dots" for each in row)


def _term(node: Node) -> _Term:
    source, start, end = place(node) or ("", 0, 0)
    slots: list[_Slot] = []

    def taken(script: re.Match[str]) -> str:
        text = "".join((script[2] or script[3] or "").split())
        found = list(_PLACE.finditer(text))
        if "".join(each[0] for each in found) != text:
            return script[0]
        own = [_Slot(script[1], each[1] or "", int(each[2] or each[3] or 0)) for each in found if each[0] != ","]
        slots.extend(own)
        return "¤" * len(own)

    return _Term(node, re.sub(r"[\s{}]", "", _SCRIPT.sub(taken, source[start:end])), slots)


def _odd_one(row: list[_Term], has_dots: bool) -> Node | None:
    frame, count = Counter(term.frame for term in row).most_common(1)[0] if row else ("", 0)
    alike = [term for term in row if term.frame == frame]
    columns = list(zip(*(term.slots for term in alike), strict=False))
    if has_dots and count > 1 and (turned := _turned(alike)):
        return turned
    if count < _FEWEST or not any(_counts(column) for column in columns):
        return None
    for first, second in combinations(columns, 2) if has_dots else ():
        # When two indices both go up from term to term, their difference stays the same.
        gaps = [a.offset - b.offset if a.letter == b.letter else None for a, b in zip(first, second, strict=True)]
        is_counting = first[0] != first[-1] and second[0] != second[-1] and not first[0].letter + second[0].letter
        if is_counting and gaps[-1] is not None and (at := _exception(gaps)) is not None and 0 in gaps and at:
            return alike[at].node
    for column in columns if len(alike) == len(row) else ():
        # Where the subscript goes up from term to term, the exponent either stays the same or goes up too.
        if column[0].mark == "^" and not any(slot.letter for slot in column) and (at := _exception(list(column))):
            is_copied = any(other[at].offset == column[at].offset for other in columns if _counts(other))
            if is_copied and all(is_name(term.node.args[0]) for term in alike if term.node.args):
                return alike[at].node
    return None


def _counts(column: tuple[_Slot, ...]) -> bool:
    return (
        column[0].mark == "_" and not column[0].letter and column[1] == replace(column[0], offset=column[0].offset + 1)
    )


def _exception(values: list[object] | list[int | None]) -> int | None:
    """Where the one value stands that differs from all the others."""
    counts = Counter(values).most_common()
    return values.index(counts[1][0]) if len(counts) == 2 and counts[1][1] == 1 < counts[0][1] else None  # type: ignore[arg-type]


def _turned(alike: list[_Term]) -> Node | None:
    """The term with a subscript where the last term has an exponent, or the reverse: `a_1 x_1 + ... + a_n x^n`."""
    last = alike[-1].slots
    for term in alike[:-1] if len(last) == 2 and last[0].value == last[1].value and last[0].letter else ():
        if term.slots[0].value == term.slots[1].value and [slot.mark for slot in (*term.slots, *last)] in (
            list("___^"),
            list("_^__"),
        ):
            return term.node
    return None


def _misplaced(tree: Node) -> Node | None:
    """The one cell in a matrix of `a_ij` whose indices do not fit its row and its column."""
    for grid in (
        node for node in walk(tree) if node.op == "list" and node.args and all(row.op == "list" for row in node.args)
    ):
        cells = {
            (y, x): _term(cell)
            for y, row in enumerate(grid.args)
            for x, cell in enumerate(row.args)
            if cell.op == "index"
        }
        if (
            len(cells) < 9
            or len({term.frame for term in cells.values()}) > 1
            or any(len(term.slots) != 2 for term in cells.values())
        ):
            continue
        for way in (1, -1):
            usual = [
                {
                    line: Counter(
                        term.slots[::way][axis] for at, term in cells.items() if at[axis] == line
                    ).most_common(1)[0][0]
                    for line in {at[axis] for at in cells}
                }
                for axis in (0, 1)
            ]
            wanted = {(y, x): [usual[0][y], usual[1][x]] for y, x in cells}
            odd = [at for at, term in cells.items() if term.slots[::way] != wanted[at]]
            if len(odd) == 1 and cells[odd[0]].slots[::-way] != wanted[odd[0]]:
                return cells[odd[0]].node
    return None
