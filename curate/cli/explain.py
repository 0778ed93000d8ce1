"""List the rules, or explain one."""

import argparse
import sys

from curate.cli.common import PASSED, show
from curate.engine.policy.selection import matching
from curate.output import manual
from curate.output.style import Style


def configure(command: argparse.ArgumentParser) -> None:
    command.add_argument("rule", nargs="?", metavar="RULE", help="a rule or a family")
    command.add_argument("--all", action="store_true", help="explain every rule, as one Markdown page")


def execute(options: argparse.Namespace) -> int:
    from curate.rules.registry import RETIRED, RULES

    if options.all:
        show([manual.book(list(RULES.values()))])
    elif options.rule in RETIRED:
        show([f"{options.rule} is no longer a rule. 'curate proofread' finds such mistakes."])
    elif options.rule:
        show(["\n\n".join(manual.page(RULES[name]) for name in matching(options.rule) if name in RULES)])
    else:
        show(manual.index(list(RULES.values()), Style(sys.stdout)))
    return PASSED
