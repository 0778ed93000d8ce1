"""List the definitions that a branch has changed, and its new suppressions, in Markdown."""

import argparse

from curate.cli.common import add_paths, finish, show, start


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    command.add_argument("--since", metavar="REF", required=True, help="the branch that HEAD will be merged into")


def execute(options: argparse.Namespace) -> int:
    from curate.report.changes import render

    collection = start(options)
    show(list(render(collection, options.since)))
    return finish(collection)
