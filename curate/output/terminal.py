"""Findings for people: the place, the marked source, the evidence and what to do."""

from collections import Counter
from collections.abc import Iterator

from curate.engine.policy.scores import percent
from curate.engine.result import Result
from curate.model.finding import Finding, Location
from curate.model.wording import counted
from curate.output.folding import TYPO, Fold, folded
from curate.output.ranking import by_harm
from curate.output.style import Style, printable, shortened

_EXCERPT_WIDTH = 110
_MARGIN = 30
_SHOWN_PLACES = 3
_LONGEST_NOTE = 400
_MOST_FRAMES, _MOST_TYPOS, _MOST_ALIKE = 12, 12, 4


def full(findings: list[Finding], style: Style, scope: str, show_all: bool = False) -> Iterator[str]:
    """The most harmful first, a pattern as one item, and a typo on one line.

    `scope` is what `curate allow` must be given to see the same notes.
    """
    folds = folded(by_harm(findings))
    typos, others = ([fold for fold in folds if (fold.findings[0].rule == TYPO) == wanted] for wanted in (True, False))
    hidden: list[Fold] = []
    if not show_all:
        # What fails the gate is the last to be left out.
        kept = {fold.name for fold in sorted(others, key=_is_no_error)[:_MOST_FRAMES]}
        hidden = [fold for fold in others if fold.name not in kept] + typos[_MOST_TYPOS:]
        others, typos = [fold for fold in others if fold.name in kept], typos[:_MOST_TYPOS]
    for fold in others:
        yield from _frame(fold, style, scope, show_all)
        yield ""
    if typos:
        yield from _typos(typos, style, show_all)
        yield f"  {style('=', 'frame')} if a word is meant: {printable(f'curate allow WORD {scope}'.strip())}"
        yield ""
    if hidden:
        yield f"Not shown: {_by_family(hidden)}. To see them, add --all."


def _is_no_error(fold: Fold) -> bool:
    return fold.findings[0].severity != "error"


def _by_family(folds: list[Fold]) -> str:
    counts = Counter(finding.family for fold in folds for finding in fold.findings)
    return ", ".join(f"{count:,} {family}" for family, count in counts.most_common())


def _typos(folds: list[Fold], style: Style, show_all: bool) -> Iterator[str]:
    for _, findings, _ in folds:
        lines = list(concise(findings if show_all else findings[:1], style))
        yield from lines[:-1]
        yield lines[-1] + (f" (and {counted(len(findings) - 1, 'more place')})" if len(findings) > len(lines) else "")


def concise(findings: list[Finding], style: Style) -> Iterator[str]:
    for finding in findings:
        others = f" (see {_where(finding.related[0].location)})" if finding.related else ""
        yield f"{_where(finding.location)}: {_label(finding, style)} {_sentence(finding.message)}{others}"


def summary(result: Result, style: Style, show_info: bool = False) -> Iterator[str]:
    counts, scores = Counter(finding.severity for finding in result.findings), result.scores
    checked = f"{counted(scores.entries, 'entry')} in {counted(len(result.collection.files), 'file')}"
    if found := _tally(result.findings, style):
        verdict = f"Found {found} in"
    elif result.failures:
        verdict = "Checked"
    else:
        verdict = f"{style('No new problems' if result.accepted else 'No problems', 'good')} in"
    hint = "" if show_info else " (show with --info)"
    yield f"{verdict} {checked}." + (f" {counted(counts['info'], 'suggestion')}{hint}." if counts["info"] else "")
    if result.accepted:
        yield f"{counted(len(result.accepted), 'earlier finding')} accepted."
    if skipped := len(result.collection.skipped):
        passed_over = "1 file or folder" if skipped == 1 else f"{skipped:,} files or folders"
        yield f"Passed over {passed_over} (list with 'curate entries --skipped')."
    if scores.entries:
        formulas = ", ".join(f"{number:,} {status}" for status, number in scores.formulas.items() if number)
        parts = f" Written entries: {', '.join(scores.parts().values())}." if scores.written else ""
        yield f"Completeness {percent(scores.completeness)}.{parts}"
        if formulas:
            yield f"Formulas: {formulas}."
    yield from _gate(result.failures, style)


def brief_summary(findings: list[Finding], failures: list[str], style: Style) -> Iterator[str]:
    """The summary of a hook. It sees only some files, so it gives no scores, and never says that all is well."""
    if found := _tally(findings, style):
        yield f"Found {found}."
    yield from _gate(failures, style)


def _tally(findings: list[Finding], style: Style) -> str:
    counts = Counter(finding.severity for finding in findings)
    return " and ".join(style(counted(counts[name], name), name) for name in ("error", "warning") if counts[name])


def _gate(failures: list[str], style: Style) -> Iterator[str]:
    return (f"{style('The gate fails:', 'error')} {failure}." for failure in failures)


def _label(finding: Finding, style: Style) -> str:
    return style(f"{finding.severity}[{finding.rule}]", finding.severity)


def _sentence(text: str) -> str:
    return printable(shortened(text, _LONGEST_NOTE))


def _where(location: Location) -> str:
    locator = f" ({location.locator})" if location.locator else ""
    return printable(f"{location.path}:{location.line}:{location.column}{locator}")


def _frame(fold: Fold, style: Style, scope: str, show_all: bool) -> Iterator[str]:
    finding, *alike = fold.findings
    places = [*finding.related, *(other for echo in fold.echoes for other in echo.related)]
    related = places[:_SHOWN_PLACES]
    width = len(str(max(location.line for location in (finding.location, *(other.location for other in related)))))
    gap = " " * width

    def excerpt(location: Location, arrow: str, mark: str, kind: str, label: str = "") -> Iterator[str]:
        text, indent, length = _marked(location)
        yield f"{gap}{style(arrow, 'frame')} {_where(location)}"
        yield f"{style(f'{location.line:>{width}} |', 'frame')} {text}".rstrip()
        yield f"{gap} {style('|', 'frame')} {' ' * indent}{style(f'{mark * length} {printable(label)}'.rstrip(), kind)}"

    yield f"{_label(finding, style)}: {style(_sentence(finding.message), 'bold')}"
    yield from excerpt(finding.location, "-->", "^", finding.severity)
    for other in related:
        yield from excerpt(other.location, ":::", "-", "frame", other.label)
    more = [f"and {counted(len(places) - len(related), 'more place')}"] if places[_SHOWN_PLACES:] else []
    notes = [_sentence(line) for line in (*more, *finding.evidence)]
    if finding.help:
        notes.append(f"{style('help:', 'bold')} {_sentence(finding.help)}")
    if alike:
        notes.append(style(f"and {len(alike):,} more like it:", "bold") + _alike(alike, gap, show_all))
    command = printable(f"curate allow {fold.name} {scope}".strip())
    notes.append(style(f"if {'they are' if alike else 'this is'} meant: {command}", "dim"))
    yield from (f"{gap} {style('=', 'frame')} {note}" for note in notes)


def _alike(findings: list[Finding], gap: str, show_all: bool) -> str:
    shown = findings if show_all or len(findings) <= _MOST_ALIKE else findings[: _MOST_ALIKE - 1]
    lines = [f"{_where(each.location)}  {printable(shortened(each.term, 60))}" for each in shown]
    lines += ["… (add --all to list them)"] if len(shown) < len(findings) else []
    return "".join(f"\n{gap}     {line}" for line in lines)


def _marked(location: Location) -> tuple[str, int, int]:
    """The part of the line to show, and the column and width of the mark under it."""
    from rich.cells import cell_len

    text = printable(location.excerpt).rstrip()
    start = location.column - location.excerpt_column
    end = location.end_column - location.excerpt_column if location.end_line == location.line else len(text)
    first = max(0, start - _MARGIN) if end > _EXCERPT_WIDTH else 0
    last = first + _EXCERPT_WIDTH
    opening = "…" if first or location.excerpt_column > 1 else ""
    shown = opening + text[first:last] + "…" * (len(text) > last)
    return shown, cell_len(opening + text[first:start]), max(1, cell_len(text[start : min(end, last)]))
