"""The report in Markdown, short enough for a pull-request comment."""

from curate.engine.policy.scores import PARTS, State, percent
from curate.engine.result import Result
from curate.model.finding import Finding
from curate.model.wording import counted
from curate.output.ranking import by_harm, ranked
from curate.report.escaping import markdown
from curate.report.history import CAUSES, Known, Snapshot, Trend

_MOST_ITEMS = 10


def render(result: Result, trend: Trend) -> str:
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
        lines += _section("New", [_item(each, accepted) for each in by_harm(new, accepted)], "status=new")
        lines += _section("Fixed", list(map(_gone, trend.fixed)), "status=fixed")
    lines += _section("Fix these next", [_item(each, accepted) for each in ranked(result)], "view=findings")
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


def _section(title: str, items: list[str], filters: str) -> list[str]:
    rest = len(items) - _MOST_ITEMS
    more = ["", f"And {rest:,} more, in [the dashboard](index.html#{filters})."] if rest > 0 else []
    return ["", f"## {title}", "", *(f"- {item}" for item in items[:_MOST_ITEMS]), *more] if items else []


def _gone(known: Known) -> str:
    return markdown(known.label) + (f", in {markdown(known.path)}: {markdown(known.message)}" if known.message else "")


def _item(finding: Finding, accepted: set[str]) -> str:
    place, mark = finding.location, ", accepted" if finding.fingerprint in accepted else ""
    return f"{markdown(place.path)}, line {place.line}: {markdown(finding.message)} (`{finding.rule}`{mark})"
