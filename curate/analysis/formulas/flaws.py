"""The formulas of a passage that are not well formed."""

import re
from collections.abc import Iterator

from curate.analysis.formulas.written import Written
from curate.maths.syntax import blemishes
from curate.model.finding import Fix
from curate.model.formula import Checked
from curate.model.passage import Passage

_SENTENCE = re.compile(r"[a-z]{3} [a-z]{3}")


def malformed(passage: Passage, formulas: list[Written]) -> dict[Written, Checked]:
    return {written: flawed for written in formulas if (flawed := _malformed(passage, written))}


def unclosed(passage: Passage) -> Iterator[Checked]:
    for _, start, end, opener in passage.of_kind("unclosed"):
        reason = f"this `{passage.text[opener.start : opener.end]}` is never closed"
        span, blame = passage.span(start, end), passage.span(*opener)
        yield Checked(passage.text[start:end], span, "malformed", reason, True, "unclosed", blame)


def is_whole(passage: Passage, written: Written) -> bool:
    return not written.lead and not written.tail.strip() and len(passage.text) - len(written.text) < 12


def _malformed(passage: Passage, written: Written) -> Checked | None:
    # Outside delimiters, a formula's edges are certain only where it is the whole answer.
    is_certain = is_whole(passage, written) and not _SENTENCE.search(written.text)
    if written.notation == "latex":
        flaw = blemishes.latex_flaw(written.text)
    elif written.notation == "prose" and (is_certain or blemishes.has_open_group(written.text + written.tail)):
        flaw = blemishes.unbalanced(written.text)
    else:
        return None
    if flaw is None:
        return None
    span = passage.span(written.start, written.start + len(written.text))
    blame = passage.span(written.start + flaw.start, written.start + flaw.end)
    fix = Fix(blame, flaw.replacement, flaw.is_harmless) if flaw.replacement else None
    return Checked(
        written.text, span, "malformed", flaw.message, written.latex, flaw.kind, blame, flaw.replacement, fix=fix
    )
