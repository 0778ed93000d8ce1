"""Settle the findings with one key each, similar ones together."""

import argparse
import shlex
import sys

from curate.cli.common import add_deep, add_out, add_paths, add_selection, finish, show, start
from curate.model.errors import CurateError
from curate.model.wording import counted
from curate.output.style import printable


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    add_deep(command)
    add_out(command)
    command.add_argument("--info", action="store_true", help="review suggestions too")
    command.add_argument(
        "--confirm", action="store_true", help="go through the entries that are not checked, or that a model drafted"
    )
    command.add_argument("--restart", action="store_true", help="show the findings that were skipped last time")


def execute(options: argparse.Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise CurateError("review needs a terminal; in a script, use 'curate check' or 'curate fix'")
    from curate.cli.review.terminal import Terminal
    from curate.edit.anki.fixed_deck import FixedDeck, packages
    from curate.edit.review.walk import Review

    collection = start(options)
    deck = FixedDeck(collection, options.out, options.force) if options.out else None
    if not deck and collection.files and collection.files == packages(collection):
        command = f"curate review {shlex.quote(collection.files[0])} --out fixed.apkg"
        raise CurateError(f"an Anki package is never changed in place; run '{command}' and import that")
    review = Review(collection, options.select, options.ignore, options.info, deck, options.confirm)
    if options.restart or not review.waiting():
        review.forget_skips()
    if review.findings:
        Terminal(review).run()
        made, left = sum(bool(step.writes) for step in review.steps), len(review.waiting())
        skipped = sum(each.fingerprint in review.skipped for each in review.findings)
        ending = " Run the same command again to resume." if left else ""
        print(f"{counted(made, 'decision')} saved, {left:,} left, {counted(skipped, 'finding')} skipped.{ending}")
    else:
        print("Nothing to review.")
    if deck:
        deck.save()
        show(map(printable, deck.advice()))
    return finish(review.collection)
