"""Apply the safe fixes."""

import argparse
import shlex
import sys
from collections import Counter
from collections.abc import Iterator

from curate.cli.common import (
    FAILED,
    MISUSE,
    PASSED,
    add_out,
    add_paths,
    add_selection,
    add_tracked,
    complain,
    finish,
    show,
    start,
)
from curate.engine.collection import Collection
from curate.engine.policy.selection import graded
from curate.engine.result import check
from curate.model.errors import CurateError
from curate.model.formats import is_package
from curate.model.wording import counted
from curate.output.diff import between
from curate.output.style import Style, printable


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    add_tracked(command)
    add_out(command)
    command.add_argument("--unsafe", action="store_true", help="also apply fixes that change what a note means")
    command.add_argument(
        "--proposed", action="store_true", help="also apply a model's sure corrections, and its drafts"
    )
    command.add_argument("--diff", action="store_true", help="write nothing; show the changes, and exit 1 if any")


def execute(options: argparse.Namespace) -> int:
    from curate.edit.anki.fixed_deck import FixedDeck, packages
    from curate.edit.fix import Allowed, plan

    collection = start(options)
    deck = FixedDeck(collection, options.out, options.force) if options.out else None
    if deck:
        collection = collection.edited(deck.unsaved)
    is_previewed = options.diff and not options.tracked and any(is_package(path.name) for path in options.paths)
    decks = [deck.deck] if deck else packages(collection) if is_previewed else []
    allowed = Allowed(options.unsafe, options.proposed)
    writes, fixed, after, refusals = plan(collection, allowed, options.select, options.ignore, decks)
    done = []
    for write in writes:
        try:
            if options.diff:
                old, new = (each.analyses[write.path].document for each in (collection, after))
                show(between(old, new, Style(sys.stdout)))
            elif deck and write.path == deck.deck:
                deck.save(write.after)
            else:
                write.make()
            done.append(fixed[write.path])
        except CurateError as error:
            refusals.append(error)
    for refusal in refusals:
        complain("error", str(refusal))
    lines = [_summary(done, options.diff), *_remainder(after, decks, options)]
    if deck and not options.diff and not refusals:
        deck.save()
        lines += deck.advice()
    print("\n".join(map(printable, lines)), file=sys.stderr if options.diff else sys.stdout)
    return finish(collection, MISUSE if refusals else FAILED if done and options.diff else PASSED)


def _summary(done: list[Counter[str]], is_preview: bool) -> str:
    total = sum(done, Counter[str]())
    rules = ", ".join(f"{count:,} {rule}" for rule, count in total.most_common())
    amount = f"{counted(total.total(), 'problem')} in {counted(len(done), 'file')}"
    return f"{'Would fix' if is_preview else 'Fixed'} {amount}: {rules}." if done else "Nothing was fixed."


def _remainder(collection: Collection, decks: list[str], options: argparse.Namespace) -> Iterator[str]:
    """Why the rest was not fixed, and what will fix it."""
    from curate.edit.anki.fixed_deck import packages
    from curate.edit.fix import Allowed

    allowed = Allowed(options.unsafe, options.proposed)
    found = graded(collection.findings, collection.config, options.select, options.ignore)
    closed = [path for path in packages(collection) if path not in decks]
    waiting = Counter(each.location.path for each in found if allowed.covers(each))
    for path in filter(waiting.get, closed):
        flags = " --unsafe" * options.unsafe + " --proposed" * options.proposed
        advice = f"run 'curate fix {shlex.quote(path)}{flags} --out fixed.apkg' and import that"
        yield f"An Anki package is never changed in place. To fix {counted(waiting[path], 'problem')}, {advice}."
    for option, wider in (("--unsafe", Allowed(unsafe=True)), ("--proposed", Allowed(proposed=True))):
        if more := sum(wider.covers(each) and not allowed.covers(each) for each in found):
            yield f"{more:,} more can be fixed with {option}; preview them with --diff."
    new = check(collection, select=options.select, ignore=options.ignore).findings
    # A fix that was allowed, and is still here, was held back, as by a link that could not follow.
    held = [each for each in new if allowed.covers(each) and each.location.path not in closed]
    undecided = [*held, *(each for each in new if not Allowed(True, True).covers(each))]
    if left := sum(not each.is_suggestion for each in undecided):
        out = options.out or ("fixed.apkg" if len(closed) == 1 else None)
        paths = [] if options.tracked else options.paths
        command = shlex.join(map(str, ["curate", "review", *paths, *(["--out", out] if out else [])]))
        yield f"{counted(left, 'finding')} must be decided by a person: run '{command}'."
