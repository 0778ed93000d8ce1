"""Write the completeness and correctness dashboard."""

import argparse
import sys
from pathlib import Path

from curate.cli.common import add_paths, add_selection, finish, show, start
from curate.engine.result import check
from curate.output import terminal
from curate.output.style import Style


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    command.add_argument("--out", type=Path, default=Path("reports"), metavar="DIR", help="default: reports")


def execute(options: argparse.Namespace) -> int:
    from curate.report.write import write

    result = check(start(options), select=options.select, ignore=options.ignore, baseline=False, fail_on="never")
    page = write(result, options.out)
    show([*terminal.summary(result, Style(sys.stdout), show_info=True), f"Wrote {page.as_posix()}"])
    return finish(result.collection)
