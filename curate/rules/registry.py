"""Every rule, by when it runs."""

from importlib import import_module
from typing import Any

from curate.analysis.context import Context
from curate.analysis.pairs.index import Index
from curate.model.entry import Document
from curate.model.note import Note
from curate.model.rule import About, Rule


def _rules(**families: str) -> list[Any]:
    names = (f"curate.rules.{family}.{name}" for family, modules in families.items() for name in modules.split())
    return [import_module(name).check for name in names]


# An entry gets the first of these that applies.
STUB_RULES: list[Rule[[Note, Context]]] = _rules(
    stub="draft empty placeholder template pointer repeats_term missing_formula cut_off todo thin"
)
FILE_RULES: list[Rule[[Document]]] = _rules(schema="syntax misread")
ENTRY_RULES: list[Rule[[Note, Context]]] = _rules(
    schema="invalid",
    stub="field",
    formula="cloze_braces",
    fact="acronym contradicted",
    spelling="doubled_word",
)
# These word the verdicts, so they need to see only an entry with a faulty formula.
VERDICT_RULES: list[Rule[[Note, Context]]] = _rules(
    formula="wrong calculus arithmetic step index repeated_part pattern shape "
    "unclosed unbalanced lost_backslash lost_braces invalid_latex"
)
COLLECTION_RULES: list[Rule[[Index]]] = _rules(
    stub="house dead_end circular proofread",
    duplicate="file exact near concept answer meaning proofread",
    conflict="formula acronym statement meaning proofread",
    formula="proofread",
    fact="proofread",
    spelling="typo",
    grammar="languagetool",
    link="missing broken deprecated",
)

# Released rules that are gone. A config or a comment may still name them.
RETIRED = ("formula/density", "formula/inconsistent")

_EVERY_RULE: list[Rule[...]] = [
    *FILE_RULES,
    *STUB_RULES,
    *ENTRY_RULES,
    *VERDICT_RULES,
    *COLLECTION_RULES,
    *_rules(config="suppression"),
]
RULES: dict[str, About] = {about.name: about for about in sorted(rule.about for rule in _EVERY_RULE)}
