"""What a formula, or the words beside it, add to the page's scope."""

from curate.analysis.formulas import cues
from curate.analysis.formulas.written import WrittenFormula
from curate.maths.semantics.scope import Scope, Type
from curate.maths.syntax.statement import Proposition
from curate.maths.syntax.tree import head, is_name
from curate.model.patterns import lazy

_TYPES: tuple[Type, ...] = ("whole", "tensor", "other")
_APPOSITION = lazy(r" ?(?:is|are|be) (?:\S+ ){0,4}")
_LONGEST_NAME = 24


def declare(scope: Scope, written: WrittenFormula, found: tuple[Proposition, ...]) -> None:
    """Records the types that a formula gives, before it is checked: `x ∈ R^n`, "an integer n", "A is a matrix"."""
    waiting = []
    for sides, relations, _ in found:
        waiting += [sides[0]] if len(sides[0].tokens) < 5 else []
        if relations and relations[0].kind == "∈":
            for side in (each for each in waiting if is_name(each.tree)):
                scope.declare(side.tree, sides[1].tree)
        if relations and relations[0].kind == "=" and len(sides[1].tokens) < 4 and len(sides[0].tokens) < 8:
            scope.constrain(sides[0].tree, sides[1].tree)
        waiting = [] if relations else waiting
    if waiting and (kind := _kind(written)):
        scope.types.update({head(side.tree).name: kind for side in waiting if side.tree.op == "sym"})


def _kind(written: WrittenFormula) -> Type | None:
    apposition = _APPOSITION.match(written.tail + " ")
    said = f"{written.lead.rpartition(' ')[2]} {apposition[0] if apposition else ''}"
    return next((kind for kind in _TYPES if cues.has(kind, said)), None)


def define(scope: Scope, written: WrittenFormula, statement: Proposition, siblings: tuple[Proposition, ...]) -> bool:
    """Records a checked statement as a definition if it gives a name its meaning, and says whether it did."""
    sides, relations, _ = statement
    if (
        not relations
        or relations[0].kind not in "=←"
        or len(sides[0].tokens) > _LONGEST_NAME
        or not is_name(sides[0].tree)
    ):
        return False
    tail = written.tail.strip(", ")
    is_limited = bool(tail) and not tail.startswith(("then", "we have", "so"))
    is_partial = is_limited or any(relation.kind != "=" for each in siblings for relation in each.relations)
    if sides[1].readings:
        scope.define(sides[0].tree, sides[1].tree, is_partial)
    return bool(sides[1].readings)
