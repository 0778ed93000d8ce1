"""What a check concludes, and how that is put to the author."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from curate.maths.numeric.evaluate import World
from curate.maths.numeric.matrix import DISTRIBUTIONS, Distribution, Matrix, Value, close
from curate.maths.slips import SIGNS, Slip
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Side
from curate.maths.syntax.tree import Node, origin, place, walk
from curate.model.formula import Status

_MOST_VALUES = 6


class Verdict(Struct, frozen=True):
    """For a wrong claim, `kind` names the check that failed and `side` the part to blame.

    `correction` is that side as it should be. It `is_amended` if that is the author's own text with the slip mended.
    A claim that holds has a `doubt` if it holds only as we chose to read it. That is enough to excuse it, but not to
    confirm it. It `is_proof` if a card or a definition names the formula, and one slip and a counterexample refute it.
    `known` is the usual form of the formula that it matches.
    """

    status: Status
    reason: str = ""
    kind: str = ""
    side: Side | None = None
    correction: str = ""
    advice: str = ""
    counterexample: str = ""
    is_amended: bool = False
    doubt: str = ""
    is_proof: bool = False
    known: str = ""

    @property
    def is_certain(self) -> bool:
        return self.status == "verified" and not self.doubt

    def as_reported(self) -> "Verdict":
        return unchecked(self.doubt) if self.doubt else self

    def without_correction(self) -> "Verdict":
        return replace(self, correction="", advice="", is_amended=False)


def unchecked(reason: str) -> Verdict:
    return Verdict("unchecked", reason)


def verified(reason: str, doubt: str = "") -> Verdict:
    return Verdict("verified", reason, doubt=doubt)


def matches(name: str, known: str, doubt: str) -> Verdict:
    return Verdict("verified", f"it matches {name}", doubt=doubt, known=known)


def mended(verdict: Verdict, slip: Slip | None, holds: Callable[[Side], bool]) -> Verdict:
    """The verdict with a correction and advice, if the text with the slip mended still `holds` when parsed again."""
    side = verdict.side
    if slip is None or side is None:
        return verdict
    for text in _amendments(side, slip):
        if (again := side.rewritten(text)).readings and holds(again):
            parts = (f"`{quoted(part, side)}`" for part in slip.change.parts)
            return replace(verdict, correction=text, advice=slip.change.advice.format(*parts), is_amended=True)
    return verdict


def figure(value: Value, digits: int = 4) -> str:
    if isinstance(value, Distribution):
        kind, *parameters = value.cells
        return f"{DISTRIBUTIONS[int(kind) - 1]}({', '.join(figure(each, digits) for each in parameters)})"
    if isinstance(value, Matrix):
        rows = [value.cells] if value.is_vector else value.rows()
        return "[" + "; ".join(", ".join(figure(cell, digits) for cell in row) for row in rows) + "]"
    return f"{value:.0f}" if 10**digits <= abs(value) < 1e12 else f"{value + 0:.{digits}g}"


def quoted(node: Node, side: Side) -> str:
    return " ".join(render(node, side.latex, verbatim=True).split())


def _amendments(side: Side, slip: Slip) -> Iterator[str]:
    """The side's text with the slip mended: first as it is, then with the brackets that the new part may need."""
    for wrapping in ("{}", "({})", "{{{}}}")[: 2 + side.latex]:
        edits = [_edit(side, old, new, wrapping) for old, new in slip.edits]
        text, done = "", side.start
        for start, end, new in sorted(filter(None, edits)):
            text, done = text + side.source[done:start] + new, end
        if all(edits):
            yield text + side.source[done : side.end]


def _edit(side: Side, old: Node, new: Node, wrapping: str) -> tuple[int, int, str] | None:
    source, start, end = place(old) or ("", 0, 0)
    if source != side.source or start < side.start or end > side.end:
        return None
    if new.args == old.args and new.op in SIGNS and new.op != old.op and wrapping == "{}":
        first, second = (place(arg) or ("", end, start) for arg in old.args)
        signs = [token for token in side.tokens if first[2] <= token.start < second[1] and token.kind in "+-*·/"]
        if len(signs) == 1 and not (side.latex and new.op == "mul"):
            return signs[0].start, signs[0].end, SIGNS[new.op]
    text = wrapping.format(render(new, side.latex, verbatim=True))
    text = f"{{{text}}}" if side.latex and len(text) > 1 and source[:start].rstrip().endswith(("^", "_")) else text
    # A command would run on into the letter after it.
    runs_on = side.latex and source[end : end + 1].isalpha() and text[-1].isalpha() and "\\" in text
    follows = side.latex and text[0].isalpha() and source[:start].rstrip("abcdefghijklmnopqrstuvwxyz").endswith("\\")
    return start, end, " " * follows + text + " " * runs_on


def counterexample(worlds: Iterable[World], written: Node, right: Node, truth: str) -> str:
    """Values at which the two differ, as text. Empty if it would rest on a made-up function or distribution."""
    parts = [*walk(written), *walk(right)]
    if any(part.op in ("unknown", "probability") for part in parts):
        return ""
    for world in worlds:
        got, wanted = world.evaluate(written), world.evaluate(right)
        if got is not None and wanted is not None and not close(got, wanted, 1e-3):
            return differing({part: world.values[part.name] for part in parts if part.op == "var"}, got, wanted, truth)
    return ""


def differing(values: dict[Node, Value], got: Value | None, wanted: Value, truth: str) -> str:
    shown = {render(origin(name), plain=True): value for name, value in values.items()}
    if len(shown) > _MOST_VALUES + 2 or any(
        isinstance(each, Matrix) and len(each.cells) > 9 for each in shown.values()
    ):
        return ""
    point = ", ".join(f"{name} = {figure(value)}" for name, value in shown.items())
    digits = next((n for n in (4, 7) if got is None or figure(got, n) != figure(wanted, n)), 12)
    gives = "has no value" if got is None else f"gives {figure(got, digits)}"
    return f"{f'at {point} ' if point else ''}this {gives}; {truth} {figure(wanted, digits)}"
