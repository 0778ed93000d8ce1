"""Those of a review's choices that an editor offers. Each makes its finding go."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from curate.edit.comments import suppressing
from curate.edit.review.choices import Question, blamed
from curate.edit.workbench import Way, Workbench
from curate.engine.policy.reviewed import Settlement
from curate.model.errors import CurateError
from curate.model.finding import Finding
from curate.model.passage import Span
from curate.output.style import printable, shortened
from curate.server.view import View

_LONGEST_QUOTE = 60
# Each pair of a group takes a row.
_MOST_DISTINCT = 10


class Remedy(NamedTuple):
    """It makes `changes`, each in the file that it names, or is remembered as `rows`."""

    title: str
    changes: tuple[tuple[str, Span, str], ...] = ()
    rows: tuple[Settlement, ...] = ()
    is_safe: bool = False


class Remedies:
    def __init__(self, view: View) -> None:
        self._view, self._bench = view, Workbench(view.collection)

    def of(self, finding: Finding) -> list[Remedy]:
        *records, fine = self.records(finding)
        return [*filter(None, [self._correction(finding)]), *records, self._comment(finding) or fine]

    def records(self, finding: Finding) -> Iterator[Remedy]:
        """The remedies that are recorded and edit no note. The last, "fine", is there for any finding."""
        collection, choices = self._view.collection, Question(self._bench, finding, "wd").choices
        if "w" in choices and (row := choices["w"].row):
            yield Remedy(f"Add {_quoted(row.word)} to the known words", rows=(row,))
        if "d" in choices and (row := choices["d"].row) and len(finding.marks) <= _MOST_DISTINCT:
            # A review asks about one pair at a time, but the finding stands until all are settled.
            pairs = combinations(blamed(collection, finding), 2)
            yield Remedy(
                "Mark as distinct", rows=tuple(collection.reviewed.distinct(*pair) for pair in pairs) or (row,)
            )
        yield Remedy(f"Suppress this {finding.rule}: record it as fine", rows=(collection.reviewed.fine(finding),))

    def _correction(self, finding: Finding) -> Remedy | None:
        fix, is_here = finding.fix, finding.location.path == self._view.name
        choice = Question(self._bench, finding, "a").choices.get("a") if is_here else None
        for way in choice.plan if choice else ():
            if fix and (changes := self._proved(way)):
                old = _quoted(self._view.document(self._view.name).text[slice(*fix.span)])
                title = f"Change {old} to {_quoted(fix.replacement)}" if fix.replacement else f"Remove {old}"
                return Remedy(title, changes, is_safe=fix.safe)
        return None

    def _comment(self, finding: Finding) -> Remedy | None:
        """A suppression comment, if it hides the finding. It does not where two more copies still repeat each other."""
        view, before = self._view, Counter(each.rule for each in self._view.findings)
        _, number, _ = finding.blamed[view.side(finding)]
        analysis = view.collection.analyses[view.name]
        for way in suppressing(analysis, analysis.notes[number], finding.rule) if number >= 0 else ():
            for name, (start, end), text in self._proved(way):
                after = view.with_text(analysis.document.text[:start] + text + analysis.document.text[end:]).findings
                stands = any((each.rule, each.blamed) == (finding.rule, finding.blamed) for each in after)
                if not stands and Counter(each.rule for each in after) < before:
                    return Remedy(f"Suppress {finding.rule} in this entry", ((name, Span(start, end), text),))
        return None

    def _proved(self, way: Way) -> tuple[tuple[str, Span, str], ...]:
        """The edits as each file needs them written; none unless all hold."""
        with suppress(CurateError):
            texts, places = self._bench.apply([way])
            if all(pair in places for pair in way):
                return tuple((name, edit.span, texts[name][slice(*places[name, edit])]) for name, edit in way)
        return ()


def _quoted(text: str) -> str:
    return f"“{printable(shortened(text, _LONGEST_QUOTE))}”"
