"""Report what is wrong in the notes."""

import argparse
import sys

from curate.cli.common import FAILED, PASSED, add_paths, add_selection, finish, show, start
from curate.output import data, terminal
from curate.output.style import Style

_FOR_PEOPLE = {"full": terminal.full, "concise": terminal.concise}


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    command.add_argument("--format", choices=[*_FOR_PEOPLE, "json"], default="full", help="default: full")
    command.add_argument("--info", action="store_true", help="show suggestions too")
    command.add_argument(
        "--tracked", action="store_true", help="with no config, compare with every note that git tracks"
    )


def execute(options: argparse.Namespace) -> int:
    run = start(options)
    if options.format in _FOR_PEOPLE:
        show(_FOR_PEOPLE[options.format](run, Style(sys.stdout), options.info))
    else:
        show([data.dumps(data.check(run))])
    return finish(run, PASSED if run.passes else FAILED)
