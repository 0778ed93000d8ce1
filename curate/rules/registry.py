"""Every rule. Within a family, an earlier rule is the more specific."""

from curate.model.note import Note
from curate.model.rule import About, Rule
from curate.rules.collection import Collection
from curate.rules.conflict import formula
from curate.rules.context import Context
from curate.rules.duplicate import answer, concept, exact
from curate.rules.fact import acronym, contradicted
from curate.rules.formula import (
    arithmetic,
    calculus,
    density,
    invalid_latex,
    lost_backslash,
    lost_braces,
    step,
    unbalanced,
    unclosed,
    wrong,
)
from curate.rules.schema import invalid
from curate.rules.stub import empty, placeholder

STUB_RULES: list[Rule[[Note, Context]]] = [empty.check, placeholder.check]
ENTRY_RULES: list[Rule[[Note, Context]]] = [
    invalid.check,
    acronym.check,
    contradicted.check,
    wrong.check,
    calculus.check,
    arithmetic.check,
    step.check,
    density.check,
    unclosed.check,
    unbalanced.check,
    lost_backslash.check,
    lost_braces.check,
    invalid_latex.check,
]
COLLECTION_RULES: list[Rule[[Collection]]] = [exact.check, concept.check, answer.check, formula.check]

RULES: dict[str, About] = {
    about.name: about
    for about in sorted([rule.about for rule in STUB_RULES + ENTRY_RULES] + [rule.about for rule in COLLECTION_RULES])
}
