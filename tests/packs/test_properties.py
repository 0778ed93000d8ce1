"""Seeded changes to every pack formula: harmless ones must pass, and harmful ones must be caught."""

import random
from functools import partial

import pytest
from oracles import known_formulas

from curate.maths.checks.reference import Comparison
from curate.maths.semantics.binding import DISTINCTIVE_SIZE
from curate.maths.semantics.quantities import variables
from curate.maths.syntax.render import render
from curate.maths.syntax.statement import expression
from curate.maths.syntax.tree import ONE, TWO, Node, number, rewrite, size, symbol, walk
from notes import statuses

pytestmark = pytest.mark.slow

FORMULAS = [known for known in known_formulas().values() if not known.formula.identity]
UNUSED_LETTERS = "ξζωυκιχ"
SWAPS = {"add": "sub", "sub": "add", "mul": "div", "div": "mul"}


def as_note(node):
    return f"$= {render(node, latex=True)}$"


def rearranged(node, chance):
    if not node.args:
        return node
    node = Node(node.op, tuple(rearranged(arg, chance) for arg in node.args), node.name)
    if node.op == "add":
        return Node(node.op, node.args[::-1], node.name)
    if node.op == "sub" and chance.random() < 0.5:
        return Node("neg", (Node("sub", node.args[::-1]),))
    if node.op == "div" and chance.random() < 0.5:
        return Node("mul", (Node("div", (ONE, node.args[1])), node.args[0]))
    return node


def respelled(letters, node):
    if node.op != "var" or node.name not in letters:
        return None
    return Node("index", (letters[node.name], *node.args)) if node.args else letters[node.name]


def mutated(node, chance):
    part = chance.choice(
        [part for part in walk(node) if part.op in (*SWAPS, "num", "var", "neg") and part.name != "inf"]
    )
    if part.op in SWAPS:
        new = Node(SWAPS[part.op], part.args)
    elif part.op == "num":
        new = number(int(float(part.name)) + 1)
    else:
        new = part.args[0] if part.op == "neg" else Node("pow", (part, TWO))
    pending = [part]
    return rewrite(node, lambda each: new if pending and each is part and pending.pop() else None)


def test_renamed_and_rearranged_formulas_always_pass():
    chance = random.Random(1)
    failures, confirmed = [], []
    for known in FORMULAS:
        form = known.reference.forms[0]
        free = [name for name in variables(form) if not known.reference.known[name].pinned]
        letters = dict(zip(free[:3], map(symbol, chance.sample(UNUSED_LETTERS, 3)), strict=False))
        renamed = rewrite(form, partial(respelled, letters))
        for changed in (renamed, rearranged(form, chance), rearranged(renamed, chance)):
            found = statuses(known.title, as_note(changed))
            if not found <= {"verified", "unchecked"}:
                failures.append((known.title, as_note(changed), found))
            # A small formula in new letters could be any other of its shape.
            if size(form) >= DISTINCTIVE_SIZE:
                confirmed.append(found == {"verified"})
    assert not failures, "\n".join(map(str, failures))
    assert sum(confirmed) > 0.98 * len(confirmed)


def test_single_mutations_are_caught():
    chance = random.Random(2)
    outcomes = []
    for known in FORMULAS:
        form = known.reference.forms[0]
        for mutant in (mutated(form, chance) for _ in range(2 * (size(form) > 2))):
            # A mutant that is one of the accepted forms, under the pack's own names, changes nothing.
            if not Comparison([], expression(render(mutant, latex=True))).restates(known.reference):
                outcomes.append(("wrong" in statuses(known.title, as_note(mutant)), known.title, as_note(mutant)))
    missed = [outcome for outcome in outcomes if not outcome[0]]
    assert len(outcomes) > len(FORMULAS)
    assert len(missed) <= len(outcomes) * 0.05, "\n".join(map(str, [len(missed), len(outcomes), *missed]))
