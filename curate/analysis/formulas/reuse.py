"""Takes over a page's verdicts from before an edit that touched none of its formulas, nor the entries they are in."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from curate.analysis.formulas.written import PageFormulas
from curate.maths.semantics import NEAR
from curate.model.formula import Checked
from curate.model.passage import Passage, Span


def is_alike(old: PageFormulas, new: PageFormulas) -> bool:
    return (old.macros, old.is_algebra) == (new.macros, new.is_algebra) and [*_gist(old)] == [*_gist(new)]


def _gist(page: PageFormulas) -> Iterator[object]:
    """All that the verdicts depend on, with each place counted from the start of its entry."""
    for each in page.entries:
        entry, (start, end) = each.entry, each.entry.span
        sides = [_from(start, side) for side in (entry.term, entry.body)]
        yield page.text[start:end], each.subject, sides, entry.kind, entry.parents, entry.page
    yield [min(NEAR, after.entry.span.start - each.entry.span.end) for each, after in pairwise(page.entries)]


def _from(start: int, side: Passage) -> Passage:
    return replace(side, anchors=tuple((here, there - start) for here, there in side.anchors))


def moved(checked: Checked, by: int) -> Checked:
    def span(old: Span) -> Span:
        return Span(old.start + by, old.end + by)

    fix = checked.fix and replace(checked.fix, span=span(checked.fix.span))
    return replace(checked, span=span(checked.span), blame=span(checked.blame), fix=fix)
