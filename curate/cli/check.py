"""Report what is wrong in the notes."""

import argparse
import sys
import time
from pathlib import Path
from typing import get_args

from curate.cli.common import (
    FAILED,
    PASSED,
    add_deep,
    add_paths,
    add_selection,
    add_tracked,
    complain,
    finish,
    show,
    start,
)
from curate.config import FailOn
from curate.engine.batches import by_collection, earlier_files
from curate.engine.result import check
from curate.output import data, github, gitlab, sarif, terminal
from curate.output.style import Style

_FOR_PEOPLE = {"full": terminal.full, "concise": terminal.concise}
_FOR_MACHINES = {"json": data.render, "sarif": sarif.render, "github": github.render, "gitlab": gitlab.render}


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    add_deep(command)
    command.add_argument("--format", choices=[*_FOR_PEOPLE, *_FOR_MACHINES], default="full", help="default: full")
    command.add_argument("--info", action="store_true", help="show suggestions too")
    add_tracked(command)
    gate = command.add_argument_group("the gate")
    gate.add_argument("--fail-on", choices=get_args(FailOn), help="the least severity that fails (default: error)")
    gate.add_argument("--min-completeness", type=percentage, metavar="PERCENT", help="fail below this score")
    gate.add_argument("--min-correctness", type=percentage, metavar="PERCENT", help="fail below this score")
    gate.add_argument("--since", metavar="REF", help="report only what is new since HEAD branched from REF")
    gate.add_argument("--no-baseline", action="store_true", help="report accepted findings too")


def percentage(text: str) -> float:
    if not 0 <= (number := float(text.removesuffix("%"))) <= 100:
        raise ValueError(text)
    return number / 100 if text.endswith("%") else number


def execute(options: argparse.Namespace) -> int:
    # A format for machines is one document, so it covers one collection.
    is_hook = options.tracked and options.paths and options.format in _FOR_PEOPLE
    groups = by_collection(options.paths) if is_hook else [options.paths]
    return max(_check(argparse.Namespace(**vars(options) | {"paths": paths}), options.paths) for paths in groups)


def _check(options: argparse.Namespace, batch: list[Path]) -> int:
    started, collection = time.time(), start(options)
    names = ("select", "ignore", "since", "fail_on", "min_completeness", "min_correctness")
    result = check(collection, baseline=not options.no_baseline, **{name: getattr(options, name) for name in names})
    if earlier := earlier_files(collection, batch, started):
        unseen = [each for each in result.findings if earlier.isdisjoint(place.path for place in each.blamed)]
        result = result._replace(findings=unseen)
    if options.format in _FOR_PEOPLE:
        show(_FOR_PEOPLE[options.format](result, Style(sys.stdout), options.info))
    else:
        show(_FOR_MACHINES[options.format](result, options.info))
        for failure in result.failures if options.format != "json" else ():
            complain("error", f"the gate fails: {failure}")
    return finish(collection, PASSED if result.passes else FAILED)
