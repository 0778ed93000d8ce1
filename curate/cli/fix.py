"""Apply the fixes that are certain."""

import argparse
import sys
from collections import Counter

from curate.cli.common import (
    FAILED,
    MISUSE,
    PASSED,
    add_paths,
    add_selection,
    add_tracked,
    complain,
    finish,
    show,
    start,
)
from curate.model.errors import CurateError
from curate.model.wording import counted
from curate.output.diff import unified
from curate.output.style import Style


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    add_tracked(command)
    command.add_argument("--unsafe", action="store_true", help="also apply fixes that change what a note means")
    command.add_argument("--diff", action="store_true", help="write nothing; show the changes, and exit 1 if any")


def execute(options: argparse.Namespace) -> int:
    from curate.edit.fix import plan
    from curate.edit.writes import Write

    collection = start(options)
    texts, fixed, unsafe, refusals = plan(collection, options.unsafe, options.select, options.ignore)
    done = []
    for saved, text in texts.items():
        try:
            if options.diff:
                show(unified(saved.path, saved.text, text, Style(sys.stdout)))
            else:
                Write.of(saved, text).make()
            done.append(fixed[saved.path])
        except CurateError as error:
            refusals.append(error)
    for refusal in refusals:
        complain("error", str(refusal))
    total = sum(done, Counter[str]())
    rules = ", ".join(f"{count:,} {rule}" for rule, count in total.most_common())
    verb = "Would fix" if options.diff else "Fixed"
    summary = f"{verb} {counted(total.total(), 'problem')} in {counted(len(done), 'file')}: {rules}."
    hint = f" {unsafe:,} more can be fixed with --unsafe; preview them with --diff." if unsafe else ""
    print((summary if done else "Nothing was fixed.") + hint, file=sys.stderr if options.diff else sys.stdout)
    return finish(collection, MISUSE if refusals else FAILED if done and options.diff else PASSED)
