"""Writes the files of a report."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from curate.engine.files import reports, storage
from curate.engine.files.discovery import relative
from curate.engine.result import Result
from curate.model.errors import CurateError
from curate.model.finding import Finding
from curate.output import data
from curate.output.ranking import ranked
from curate.report import badge, page, summary
from curate.report.history import Trend

QUICK, SLOW = ("summary.md", "badge.svg"), ("report.json", "index.html")


def write(result: Result, trend: Trend, folder: Path, names: Iterable[str] = QUICK + SLOW) -> Path:
    """The trend ends in the result's state. Returns the page's path."""
    for file in (folder / name for name in reports.NAMES):
        if file.is_file() and file.stat().st_size and not reports.is_report(file):
            raise CurateError(f"{relative(file)} is not a report of curate's; move it, or choose another --out")
    worst = ranked(result)
    renderers: dict[str, Callable[[], str]] = {
        "summary.md": lambda: summary.render(result, worst, trend, folder),
        "badge.svg": lambda: badge.render(result.scores),
        "report.json": lambda: data.dumps(_data(result, worst, trend)) + "\n",
        "index.html": lambda: page.render(result, worst, trend, folder),
    }
    for name, text in [(name, renderers[name]()) for name in names]:
        storage.write(folder / name, text.encode(errors="replace"))
    return folder / "index.html"


def _data(result: Result, worst: list[Finding], trend: Trend) -> dict[str, Any]:
    collection = result.collection
    return {
        **data.check(result),
        "accepted": list(map(data.finding, result.accepted)),
        "files": [
            {"path": name, **data.scores(collection.faults.score(collection.analyses[name].notes))}
            for name in collection.files
        ],
        "next": [finding.fingerprint for finding in worst],
        "new": trend.new,
        "fixed": [each.label for each in trend.fixed],
        "history": [
            {"date": each.date, "findings": each.findings, "moved_by": cause, **data.scores(each.scores)}
            for each, cause in zip(trend.snapshots, trend.causes(), strict=True)
        ],
    }
