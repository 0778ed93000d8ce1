"""The formulas of a passage that are not well formed."""

from bisect import bisect_right

from curate.analysis.formulas.written import SENTENCE, WrittenFormula
from curate.maths.syntax import mistypings
from curate.maths.syntax.form.mistyping import Mistyping
from curate.model.basis import Basis
from curate.model.finding import Fix
from curate.model.formula import Checked
from curate.model.passage import Passage, Span

_BLANK = "[...]"


def malformed(passage: Passage, formulas: list[WrittenFormula]) -> dict[WrittenFormula, Checked]:
    # A blank may hide any part of a formula. The cloze's answer holds the whole text, and is judged instead.
    if not formulas or _BLANK in passage.text:
        return {}
    text, words = passage.text, passage.masked()
    delimited = mistypings.in_latex(text, [region.inner for region in passage.of_kind("maths")], words)
    starts, found = [written.start for written in formulas], {}
    for mistyping in sorted(delimited.values(), key=lambda each: -each.start):
        written = formulas[bisect_right(starts, mistyping.start) - 1]
        if mistyping.start in range(*_extent(written)):
            found[written] = _checked(passage, written, mistyping)
    for written in formulas:
        if _has_sure_edges(passage, written) and (stray := mistypings.in_prose(text, _extent(written), words)):
            found.setdefault(written, _checked(passage, written, stray))
    return found


def is_whole(passage: Passage, written: WrittenFormula) -> bool:
    return not written.lead and not written.tail.strip() and len(passage.text) - len(written.text) < 12


def _extent(written: WrittenFormula) -> Span:
    return Span(written.start, written.start + len(written.text))


def _has_sure_edges(passage: Passage, written: WrittenFormula) -> bool:
    """Whether a formula in prose has known ends: it is the whole answer, or LaTeX with a brace left open."""
    if written.notation != "prose" or "$" in written.text:
        return False
    is_answer = is_whole(passage, written) and not SENTENCE.search(written.text)
    return is_answer or mistypings.has_open_group(passage.text, _extent(written))


def _checked(passage: Passage, written: WrittenFormula, mistyping: Mistyping) -> Checked:
    span = passage.span(*_extent(written))
    blame = passage.span(mistyping.start, mistyping.end)
    # Only the author knows how far a script reaches: `x_ij` may be x_i times j.
    is_guess = mistyping.kind == "lost-braces"
    fix = Fix(blame, mistyping.replacement, mistyping.is_harmless, is_guess) if mistyping.replacement else None
    basis = Basis.MARKUP if written.notation == "latex" else Basis.BARE_FORMULA
    return Checked(
        written.text,
        span,
        "malformed",
        mistyping.message,
        written.latex,
        mistyping.kind,
        blame,
        mistyping.replacement,
        fix=fix,
        basis=basis,
    )
