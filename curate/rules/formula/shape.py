from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/shape",
    "warning",
    bad="## Map\n\nWith $M \\in \\mathbb{R}^{p \\times q}$ and $v \\in \\mathbb{R}^p$, $w = M v$.\n",
    good="## Map\n\nWith $M \\in \\mathbb{R}^{p \\times q}$ and $v \\in \\mathbb{R}^q$, $w = M v$.\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """The sizes that the page has just declared do not fit in a product of matrices and vectors."""
    return problems(note, "shape")
