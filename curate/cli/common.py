"""What the commands share: exit codes, arguments and messages."""

import argparse
import os
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from curate.config import find
from curate.engine.collection import DEEP_RULES, Collection, load
from curate.engine.files.discovery import relative
from curate.engine.policy.selection import enabled
from curate.engine.run.loading import MAX_TEXT
from curate.model.bugs import SWITCH, Bug
from curate.model.errors import CurateError
from curate.model.paths import way
from curate.output.style import Style, printable

PASSED, FAILED, MISUSE, INTERNAL_ERROR = range(4)
_SHOWN_BUGS = 5
# By format, the module of `output` that writes it.
FOR_MACHINES = {"json": "data", "sarif": "sarif", "github": "github", "gitlab": "gitlab"}


def add_paths(command: argparse.ArgumentParser) -> None:
    command.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or folders (default: .)")
    command.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    command.add_argument("--jobs", type=int, metavar="N", help="the most processes to use (default: one for each core)")


def add_tracked(command: argparse.ArgumentParser) -> None:
    command.add_argument("--tracked", action="store_true", help="as a hook: read only what git tracks")


def out_path(text: str) -> Path:
    """Resolves any `..` as writing will, so that `nowhere/../deck.apkg` is known to be `deck.apkg`."""
    path = Path(text)
    return Path(way(path.resolve())) if ".." in path.parts else path


def add_out(command: argparse.ArgumentParser) -> None:
    command.add_argument("--out", type=out_path, metavar="FILE.apkg", help="write the changed Anki package here")
    command.add_argument("--force", action="store_true", help="start FILE.apkg afresh if it exists")


def add_grammar(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--grammar", action=argparse.BooleanOptionalAction, help="check grammar too (needs the grammar extra)"
    )


def add_deep(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--deep",
        action=argparse.BooleanOptionalAction,
        help="compare meanings with local models (needs the deep extra)",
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


def start(options: argparse.Namespace, earlier: Collection | None = None) -> Collection:
    """Reads the collection, and says which files could not be read."""
    extras = {name: getattr(options, name) for name in ("tracked", "grammar") if name in options}
    extras["deep"] = getattr(options, "deep", False)
    if "stdin_filename" in options and (options.stdin_filename or Path("-") in options.paths):
        options.paths, extras["unsaved"] = _from_standard_input(options.paths, options.stdin_filename)
    if "select" in options:
        is_shown = enabled(find(options.paths or [Path()]), options.select, options.ignore)
        extras["grammar"] = options.grammar if is_shown("grammar/languagetool") else False
        extras["deep"] = extras["deep"] if any(map(is_shown, DEEP_RULES)) else False
    collection = load(
        *options.paths,
        cache=not options.no_cache,
        jobs=options.jobs or _cores(),
        progress=progress,
        on_bug=options.bugs.setdefault,
        earlier=earlier,
        **extras,
    )
    for unreadable in (each for each in collection.unreadable if not each.is_bug):
        complain("error" if unreadable.source.chosen else "warning", str(unreadable))
    for name, encoding in collection.guessed_encodings.items():
        advice = "save it as UTF-8, or give its encoding under `encodings` in the config"
        complain("warning", f"{name} is not UTF-8, and was read as {encoding}; {advice}")
    level = "error" if collection.is_empty else "warning"
    for skipped in (each for each in collection.skipped if each.named):
        complain(level, f"{skipped.name} was not checked: {skipped.reason}")
    # A hook is handed whatever was edited, notes or not.
    for path in () if collection.tracked else filter(Path.is_dir, collection.paths):
        if not collection.has_files_in(path):
            complain(level, f"no notes were found in {path}; 'curate entries --skipped' lists what was passed over")
    return collection


def scope(collection: Collection) -> str:
    """The arguments with which another command sees the same notes."""
    paths = collection.tops if collection.tracked or collection.config.root else collection.paths
    flags = [f"--{name}" for name in ("tracked", "grammar", "deep") if getattr(collection, name)]
    names = [way(path) for path in paths]
    return shlex.join([*([] if names == ["."] else names), *flags])


def _from_standard_input(paths: list[Path], name: Path | None) -> tuple[list[Path], dict[str, bytes]]:
    """The paths, with the name in place of `-`, and what stands in for that file."""
    if name is None:
        raise CurateError(
            "give the text's name with --stdin-filename NAME, as its format and its config follow from it"
        )
    if paths and Path("-") not in paths:
        raise CurateError("--stdin-filename goes with the path '-'")
    if name.is_dir():
        raise CurateError(f"--stdin-filename needs a file, and {name} is a folder")
    if len(data := sys.stdin.buffer.read(MAX_TEXT + 1)) > MAX_TEXT:
        raise CurateError(f"standard input is larger than the limit of {MAX_TEXT // 10**6} MB")
    return [name if path == Path("-") else path for path in paths] or [name], {relative(name): data}


def finish(collection: Collection, code: int = PASSED) -> int:
    return MISUSE if collection.is_empty or any(each.source.chosen for each in collection.unreadable) else code


def confess(bugs: dict[Bug, bool]) -> None:
    """Tells the user of curate's own bugs. Each maps to whether it left a hole in what was reported."""
    ranked = sorted(bugs, key=lambda bug: not bugs[bug])
    for bug in ranked[:_SHOWN_BUGS]:
        complain("error" if bugs[bug] else "warning", str(bug))
    if bugs:
        more = f"and {len(bugs) - _SHOWN_BUGS:,} more like these; " if len(bugs) > _SHOWN_BUGS else ""
        advice = f"this is a bug in curate, and cost only what is named; please report it ({SWITCH}=1 shows more)"
        complain("error" if any(bugs.values()) else "warning", more + advice)


def show(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


def complain(severity: str, message: str) -> None:
    with suppress(OSError):
        print(f"{Style(sys.stderr)(severity, severity)}: {printable(message)}", file=sys.stderr)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def progress(message: str) -> None:
    """On a terminal each message replaces the last, unless it ends its line. One that ends in `\\r` is not for logs."""
    if sys.stderr.isatty():
        print(f"\x1b[K{message}", end="" if message.endswith("\n") else "\r", file=sys.stderr, flush=True)
    elif not message.endswith("\r"):
        print(message.rstrip("\n"), file=sys.stderr, flush=True)
