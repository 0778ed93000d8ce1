"""The report in Markdown, short enough for a pull-request comment."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from curate.engine.policy.scores import PARTS, State, percent
from curate.engine.result import Result
from curate.model.finding import Finding, Location
from curate.model.formats import is_package
from curate.model.wording import counted
from curate.output.ranking import by_harm
from curate.report.anchors import Anchor, anchors
from curate.report.escaping import markdown
from curate.report.history import CAUSES, Known, Snapshot, Trend
from curate.report.sources import Source, sources

_MOST_ITEMS = 10


def render(result: Result, worst: list[Finding], trend: Trend, folder: Path) -> str:
    """`folder` is where it will be, for its links to the notes."""
    now, before = trend.snapshots[-1], trend.snapshots[-2] if len(trend.snapshots) > 1 else None
    accepted = {finding.fingerprint for finding in result.accepted}
    formulas = ", ".join(f"{count} {status}" for status, count in now.scores.formulas.items())
    lines = ["# Notes report", "", *_table(now, before), ""]
    read = ", and proofread if a language model found no mistake in it" if now.scores.proofread else ""
    lines.append(
        f"An entry is confirmed if nothing is wrong, and a formula in it was verified or a person has "
        f"confirmed it{read}. Formulas: {formulas}."
    )
    if accepted:
        lines += ["", f"{counted(len(accepted), 'finding')} accepted in the baseline, and still counted."]
    if unread := result.collection.unreadable:
        lines += ["", f"**Incomplete:** {counted(len(unread), 'file')} could not be read."]
    if bugs := result.collection.bugs:
        lines += ["", f"**Incomplete:** {counted(len(bugs), 'check')} could not be made, through a bug in curate."]
    if before:
        fresh = set(trend.new)
        new = [each for each in result.every_finding if each.fingerprint in fresh]
        lines += [
            "",
            f"Since {before.date}: {len(new)} new, {len(trend.fixed)} fixed. {CAUSES[now.cause(before)]}".rstrip(),
        ]
        lines += _section("New", _items(by_harm(new, accepted), result, folder), len(new), "status=new")
        lines += _section("Fixed", map(_gone, trend.fixed[:_MOST_ITEMS]), len(trend.fixed), "status=fixed")
    lines += _section("Fix these next", _items(worst, result, folder), len(worst), "view=findings")
    return "\n".join(lines) + "\n"


def _table(now: Snapshot, before: Snapshot | None) -> list[str]:
    states = list(now.scores.parts())
    heads = ["", "Completeness", *(PARTS[state].capitalize() for state in states), "Errors", "Warnings"]
    rows = [heads, ["---"] * len(heads), ["Now", *_cells(now, states)]]
    if before:
        rows.append([before.date, *_cells(before, states)])
    return [f"| {' | '.join(row)} |" for row in rows]


def _cells(snapshot: Snapshot, states: list[State]) -> list[str]:
    scores = snapshot.scores
    counts = [*(getattr(scores, state) for state in states), snapshot.findings["error"], snapshot.findings["warning"]]
    completeness = f"{percent(scores.completeness)} of {counted(scores.entries, 'entry')}"
    return [completeness, *("n/a" if count is None else f"{count:,}" for count in counts)]


def _section(title: str, items: Iterator[str], total: int, filters: str) -> list[str]:
    rest = total - _MOST_ITEMS
    more = ["", f"And {rest:,} more, in [the dashboard](index.html#{filters})."] if rest > 0 else []
    return ["", f"## {title}", "", *(f"- {item}" for item in items), *more] if total else []


def _gone(known: Known) -> str:
    return markdown(known.label) + (f", in {markdown(known.path)}: {markdown(known.message)}" if known.message else "")


def _items(findings: list[Finding], result: Result, folder: Path) -> Iterator[str]:
    first, accepted = findings[:_MOST_ITEMS], {finding.fingerprint for finding in result.accepted}
    files = sources([each.location.path for each in first], result.collection.config, folder)
    analyses = result.collection.analyses
    headings = {path: anchors(analyses[path]) for path in {each.location.path for each in first} & analyses.keys()}
    for finding, source in zip(first, files, strict=True):
        mark = ", accepted" if finding.fingerprint in accepted else ""
        place = _place(finding.location, source, headings.get(finding.location.path, []))
        yield f"{place}: {markdown(finding.message)} (`{finding.rule}`{mark})"


def _place(place: Location, source: Source, headings: list[Anchor]) -> str:
    """A link to the heading above it. Where Obsidian names that in another way, a vault gets a second link."""
    label = f"{markdown(place.path)}, line {place.line}"
    if not source.local or is_package(place.path):
        return label
    above = [each for each in headings if each.line <= place.line]
    if not above:
        return f"[{label}]({source.local}{'' if place.path.lower().endswith('.md') else f'#L{place.line}'})"
    _, slug, name = above[-1]
    second = f" ([in Obsidian]({source.local}#{quote(name)}))" if source.vault and name.lower() != slug else ""
    return f"[{label}]({source.local}#{quote(slug)}){second}"
