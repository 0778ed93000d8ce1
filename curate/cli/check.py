"""Report what is wrong in the notes."""

import argparse
import io
import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stderr
from importlib import import_module
from pathlib import Path
from typing import get_args

from curate.cli.common import (
    FAILED,
    FOR_MACHINES,
    PASSED,
    add_deep,
    add_paths,
    add_selection,
    add_tracked,
    complain,
    finish,
    scope,
    show,
    start,
)
from curate.config import FailOn
from curate.engine.batches import not_yet_shown
from curate.engine.commit import Commit
from curate.engine.policy import gate
from curate.engine.result import Result, check
from curate.model.finding import Finding
from curate.output import terminal
from curate.output.style import Style

_FOR_PEOPLE = ("full", "concise")


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    add_selection(command)
    add_deep(command)
    command.add_argument("--format", choices=[*_FOR_PEOPLE, *FOR_MACHINES], default="full", help="default: full")
    command.add_argument("--info", action="store_true", help="show suggestions too")
    command.add_argument("--all", action="store_true", help="in a long run, leave nothing out")
    add_tracked(command)
    command.add_argument("--stdin-filename", type=Path, metavar="NAME", help="the file that the path - stands for")
    group = command.add_argument_group("the gate")
    group.add_argument("--fail-on", choices=get_args(FailOn), help="the least severity that fails (default: error)")
    group.add_argument("--min-completeness", type=percentage, metavar="PERCENT", help="fail below this score")
    group.add_argument(
        "--min-correctness", type=percentage, metavar="PERCENT", help="fail below this share with no known fault"
    )
    group.add_argument("--since", metavar="REF", help="report only what is new since HEAD branched from REF")
    group.add_argument("--no-baseline", action="store_true", help="report accepted findings too")


def percentage(text: str) -> float:
    if not 0 <= (number := float(text.removesuffix("%"))) <= 100:
        raise ValueError(text)
    return number / 100 if text.endswith("%") else number


def execute(options: argparse.Namespace) -> int:
    if options.tracked and options.format in _FOR_PEOPLE:
        return _as_hook(options)
    result, style = _checked(options), Style(sys.stdout)
    if options.format in _FOR_PEOPLE:
        show(_listed(result.shown(options.info), result, options, style))
        show(terminal.summary(result, style, options.info))
    else:
        show(import_module(f"curate.output.{FOR_MACHINES[options.format]}").render(result, options.info))
        for failure in result.failures if options.format != "json" else ():
            complain("error", f"the gate fails: {failure}")
    return _code(result)


def _as_hook(options: argparse.Namespace) -> int:
    """Shows what fails the gate and what is new. With neither, it prints nothing at all."""
    started = time.time()
    with redirect_stderr(io.StringIO()) as messages:
        result, style = _checked(options), Style(sys.stdout)
        commit, findings = Commit(result), result.shown(options.info)
        fail_on = options.fail_on or result.collection.config.settings.fail_on
        if passing := {each.fingerprint for each in findings if not any(gate.by_findings([each], fail_on))}:
            old = passing & commit.old_findings()
            findings = [each for each in findings if each.fingerprint not in old]
        is_troubled = commit.has_new_trouble()
    findings = not_yet_shown(findings, result.collection, options.batch, started)
    # What an earlier batch has shown fails this one too, but is not counted again.
    counted = set(gate.by_findings(result.findings, fail_on))
    failures = [*gate.by_findings(findings, fail_on), *(each for each in result.failures if each not in counted)]
    if failures or is_troubled:
        sys.stderr.write(messages.getvalue())
    show([*_listed(findings, result, options, style), *terminal.brief_summary(findings, failures, style)])
    return _code(result)


def _listed(findings: list[Finding], result: Result, options: argparse.Namespace, style: Style) -> Iterator[str]:
    if options.format == "concise":
        return terminal.concise(findings, style)
    return terminal.full(findings, style, scope(result.collection), options.all)


def _checked(options: argparse.Namespace) -> Result:
    names = ("select", "ignore", "since", "fail_on", "min_completeness", "min_correctness")
    return check(start(options), baseline=not options.no_baseline, **{name: getattr(options, name) for name in names})


def _code(result: Result) -> int:
    return finish(result.collection, PASSED if result.passes else FAILED)
