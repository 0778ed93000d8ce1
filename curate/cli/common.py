"""What the commands share: exit codes, arguments and messages."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from curate.config import find
from curate.engine.collection import Collection, load
from curate.engine.selection import enabled
from curate.output.style import Style, printable

PASSED, FAILED, MISUSE, INTERNAL_ERROR = range(4)


def add_paths(command: argparse.ArgumentParser) -> None:
    command.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or folders (default: .)")
    command.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def add_tracked(command: argparse.ArgumentParser) -> None:
    command.add_argument("--tracked", action="store_true", help="as a hook: with no config, read what git tracks")


def add_grammar(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--grammar", action=argparse.BooleanOptionalAction, help="check grammar too (needs the grammar extra)"
    )


def add_selection(command: argparse.ArgumentParser) -> None:
    add_grammar(command)
    for name, purpose in (("--select", "show only"), ("--ignore", "hide")):
        command.add_argument(
            name,
            action="extend",
            type=lambda text: [part.strip() for part in text.split(",") if part.strip()],
            default=[],
            metavar="RULES",
            help=f"{purpose} these rules or families, separated by commas",
        )


def start(options: argparse.Namespace) -> Collection:
    """Reads the collection, and says which files could not be read."""
    extras = {name: getattr(options, name) for name in ("tracked", "grammar") if name in options}
    if "select" in options and "grammar/languagetool" not in enabled(
        find(options.paths or [Path()]), options.select, options.ignore
    ):
        extras["grammar"] = False
    collection = load(*options.paths, cache=not options.no_cache, progress=_progress, **extras)
    for unreadable in collection.unreadable:
        complain("error" if unreadable.source.chosen else "warning", str(unreadable))
    for name, reason, _ in (skipped for skipped in collection.skipped if skipped.named):
        complain("warning", f"{name} was not checked: {reason}")
    return collection


def finish(collection: Collection, code: int = PASSED) -> int:
    return MISUSE if any(unreadable.source.chosen for unreadable in collection.unreadable) else code


def show(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


def complain(severity: str, message: str) -> None:
    print(f"{Style(sys.stderr)(severity, severity)}: {printable(message)}", file=sys.stderr)


def _progress(message: str) -> None:
    """On a terminal each message replaces the last, unless it ends its line."""
    ending = "" if message.endswith("\n") else "\x1b[K\r" if sys.stderr.isatty() else "\n"
    print(message, end=ending, file=sys.stderr, flush=True)
