"""Decide on each finding in turn, with one key."""

import argparse
import sys

from curate.cli.common import add_deep, add_paths, add_selection, finish, start
from curate.model.errors import CurateError
from curate.model.wording import counted


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    add_deep(command)
    command.add_argument("--info", action="store_true", help="review suggestions too")
    command.add_argument("--restart", action="store_true", help="show the findings that were skipped last time")


def execute(options: argparse.Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise CurateError("review needs a terminal; in a script, use 'curate check' or 'curate fix'")
    from curate.cli.review.keys import walk
    from curate.edit.review import Review

    review = Review(start(options), options.select, options.ignore, options.info)
    if options.restart or not review.waiting:
        review.forget_skips()
    if not review.findings:
        print("Nothing to review.")
        return finish(review.collection)
    walk(review)
    made, left = sum(bool(step.writes) for step in review.steps), len(review.waiting)
    skipped = len(review.findings) - left
    ending = " Run 'curate review' again to resume." if left else ""
    print(f"{counted(made, 'decision')} saved, {skipped:,} skipped, {left:,} left.{ending}")
    return finish(review.collection)
