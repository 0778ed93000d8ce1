"""The formulas of a passage that are not well formed."""

from bisect import bisect_right

from curate.analysis.formulas.written import SENTENCE, WrittenFormula
from curate.maths.syntax import blemishes
from curate.maths.syntax.form.blemish import Blemish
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
    delimited = blemishes.in_latex(text, [region.inner for region in passage.of_kind("maths")], words)
    starts, found = [written.start for written in formulas], {}
    for blemish in sorted(delimited.values(), key=lambda each: -each.start):
        written = formulas[bisect_right(starts, blemish.start) - 1]
        if blemish.start in range(*_extent(written)):
            found[written] = _checked(passage, written, blemish)
    for written in formulas:
        if _has_sure_edges(passage, written) and (stray := blemishes.in_prose(text, _extent(written), words)):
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
    return is_answer or blemishes.has_open_group(passage.text, _extent(written))


def _checked(passage: Passage, written: WrittenFormula, flaw: Blemish) -> Checked:
    span = passage.span(*_extent(written))
    blame = passage.span(flaw.start, flaw.end)
    # Only the author knows how far a script reaches: `x_ij` may be x_i times j.
    is_guess = flaw.kind == "lost-braces"
    fix = Fix(blame, flaw.replacement, flaw.is_harmless, is_guess) if flaw.replacement else None
    basis = Basis.MARKUP if written.notation == "latex" else Basis.BARE_FORMULA
    return Checked(
        written.text,
        span,
        "malformed",
        flaw.message,
        written.latex,
        flaw.kind,
        blame,
        flaw.replacement,
        fix=fix,
        basis=basis,
    )
