"""Write the completeness and correctness dashboard."""

import argparse
import sys
from functools import partial
from pathlib import Path

from curate.cli.common import (
    MISUSE,
    PASSED,
    add_deep,
    add_paths,
    add_selection,
    complain,
    finish,
    out_path,
    show,
    start,
)
from curate.engine.collection import Collection
from curate.engine.result import Result, check
from curate.model.errors import CurateError
from curate.output import terminal
from curate.output.style import Style


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    add_deep(command)
    command.add_argument("--out", type=out_path, default=Path("reports"), metavar="DIR", help="default: reports")
    command.add_argument("--rebuild-history", action="store_true", help="recover the trend from git's commits")
    command.add_argument("--open", action="store_true", help="open the page in a browser")
    command.add_argument("--watch", action="store_true", help="then keep the report fresh as notes are saved")


def execute(options: argparse.Namespace) -> int:
    from curate.report import history
    from curate.report.rebuild import rebuilt
    from curate.report.write import write

    today, result, code = history.today(), _checked(options), PASSED
    collection = result.collection
    trend, stored = history.Trend(history.scope(collection, options.out, options.select, options.ignore)), None
    if not collection.is_whole:
        # The findings that went unseen would look fixed.
        complain("warning", "no snapshot was recorded, as not everything could be checked")
    else:
        try:
            stored = history.load(options.out)
        except CurateError as error:
            complain("error", str(error))
            code = MISUSE
    if stored is not None:
        if stored and all(each.scope != trend.scope for each in stored):
            complain("warning", "earlier reports covered other paths or rules, so this one starts its own trend")
        trend = next((each for each in stored if each.scope == trend.scope), trend)
        if options.rebuild_history:
            trend = rebuilt(trend, collection)
    trend = history.advanced(trend, result, today)
    page = write(result, trend, options.out)
    if stored is not None:
        history.save(options.out, stored, trend)
    show([*terminal.summary(result, Style(sys.stdout), show_info=True), f"Wrote {page.as_posix()}"])
    if options.open:
        _open(page)
    if options.watch:
        from curate.cli.watch import keep_fresh

        # One job only: forking workers from a process that has threads is unsafe.
        options.jobs = 1
        keep_fresh(collection, trend, partial(_checked, options), options.out)
    return finish(collection, code)


def _checked(options: argparse.Namespace, earlier: Collection | None = None) -> Result:
    from curate.report.sharing import shareable

    return shareable(check(start(options, earlier), select=options.select, ignore=options.ignore, fail_on="never"))


def _open(page: Path) -> None:
    import webbrowser

    if not webbrowser.open(page.resolve().as_uri()):
        complain("warning", f"no browser was found to open {page.as_posix()}")
