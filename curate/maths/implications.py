"""Checks `equation ⇒ x = ...` by putting the solution back into the equation."""

import re

from curate.maths.generic import Pair, quantities
from curate.maths.repair import repairs
from curate.maths.steps import may_not_be_real
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import Statement
from curate.maths.syntax.tree import Node, Unreadable, is_name, names, size, substitute, uses, walk
from curate.maths.verdict import Verdict

_IMPLIES = re.compile(r"⇒|⟹|⇔|⟺|=>|\\(?:implies|iff|(?:R|Longr|Leftr|Longleftr)ightarrow)")
_BEYOND_ALGEBRA = ("deriv", "grad", "prime", "apply", "sum", "prod", "integral", "limit", "pm", "transpose", "list")
_LARGEST = 30


def check(premise: Statement, conclusion: Statement) -> Verdict | None:
    if premise.relations[-1:] != ["="] or set(conclusion.relations) != {"="}:
        return None
    name, answer = conclusion.sides[:2]
    if not _IMPLIES.search(name.source, premise.sides[-1].end, name.start):
        return None
    if not all(side.readings for side in (*premise.sides[-2:], name, answer)) or not is_name(name.readings[0]):
        return None
    unknown, solution = name.readings[0], answer.readings[0]
    left, right = (side.readings[0] for side in premise.sides[-2:])
    equation = Node("list", (left, right))
    if unknown not in walk(equation) or unknown in (left, right, *walk(solution)) or size(solution) > _LARGEST:
        return None
    # Anything rounded, or any letter that comes or goes, means that more was used than the premise.
    is_rounded = any("." in literal for literal in names(solution, "num"))
    if is_rounded or any(uses(node, *_BEYOND_ALGEBRA) for node in (left, right, solution)):
        return None
    if {*names(equation), "e"} != {*names(solution), *names(unknown), "e"}:
        return None
    try:
        if not quantities(Pair(equation, solution).left) or may_not_be_real(Pair(equation, solution)):
            return None
        tried = [
            _solves(a, b, unknown, value)
            for a in premise.sides[-2].readings[:2]
            for b in premise.sides[-1].readings[:2]
            for value in answer.readings[:2]
        ]
        if any(tried):
            return Verdict("verified", "it solves the equation before it")
        if None in tried or {"sin", "cos", "tan"} & set(names(equation, "call")):
            return None
        repair = next((each for each in repairs(solution) if _solves(left, right, unknown, each.node)), None)
    except Unreadable:
        return None
    if repair is None:
        return None
    expected, advice = render(repair.node, answer.latex), repair.explain(answer.latex)
    return Verdict("wrong", "this does not solve the equation before it", "step", answer, expected, advice)


def _solves(left: Node, right: Node, unknown: Node, value: Node) -> bool | None:
    return Pair(substitute(left, {unknown: value}), substitute(right, {unknown: value})).equal
