"""Show how the notes were read."""

import argparse
import sys

from curate.cli.common import add_paths, finish, show, start
from curate.output import data, listing
from curate.output.style import Style


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    command.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    command.add_argument("--skipped", action="store_true", help="list what was passed over, and why")
    command.add_argument("--formulas", action="store_true", help="show each formula's verdict and the reason for it")


def execute(options: argparse.Namespace) -> int:
    collection = start(options)
    if options.format == "json":
        show([data.dumps(data.entries(collection))])
    else:
        show(
            listing.skipped(collection)
            if options.skipped
            else listing.entries(collection, Style(sys.stdout), options.formulas)
        )
    return finish(collection)
