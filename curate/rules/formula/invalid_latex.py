from collections.abc import Iterator

from curate.analysis.context import Context
from curate.analysis.formulas.problems import problems
from curate.model.finding import Problem
from curate.model.note import Note
from curate.model.rule import rule


@rule(
    "formula/invalid-latex",
    "error",
    bad="## Total\n\n$\\sum_{i=1}^n = T$\n",
    good="## Total\n\n$\\sum_{i=1}^n x_i = T$\n",
)
def check(note: Note, context: Context) -> Iterator[Problem]:
    """A formula is not complete, valid LaTeX.

    Either it stops both KaTeX and MathJax, or a big operator such as `\\sum` or `\\bigcup` has nothing to act on.
    Commands that `curate` does not know are taken to be your own macros.
    """
    return problems(note, "invalid-latex")
