"""The entry point, and the one place where errors become exit codes."""

import argparse
import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from curate import __version__
from curate.cli.common import FOR_MACHINES, INTERNAL_ERROR, MISUSE, complain, confess
from curate.model.bugs import SWITCH, Bug
from curate.model.errors import CurateError

_COMMANDS = (
    "check proofread entries report changes fix review allow export baseline explain init server mcp completion".split()
)
_INTERRUPTED, _BROKEN_PIPE = 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CurateError(f"{message} (see '{self.prog} --help')")


def parser(first_word: str = "") -> argparse.ArgumentParser:
    """Only the command that is named is loaded, unless it lists the others."""
    top = _Parser(prog="curate", description="Checks what study notes, flashcards and glossaries mean.")
    top.add_argument("--version", action="version", version=f"curate {__version__}")
    top.set_defaults(parser=top)
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [first_word] if first_word in _COMMANDS and first_word != "completion" else _COMMANDS:
        module = import_module(f"curate.cli.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(execute=module.execute)
        module.configure(command)
    return top


def run() -> NoReturn:
    """The program. Nearly all that it allocates lives to its end, so it seldom looks for garbage, and frees nothing."""
    gc.set_threshold(5_000_000, 50, 50)
    codes: list[int] = []
    # Registered first, so that it comes after every other clean-up.
    atexit.register(lambda: codes and os._exit(codes[0]))
    codes.append(main())
    sys.stderr.flush()
    raise SystemExit(codes[0])


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    bugs: dict[Bug, bool] = {}
    code = _run(arguments, bugs)
    confess(bugs)
    return max(code, INTERNAL_ERROR) if any(bugs.values()) else code


def _run(arguments: Sequence[str] | None, bugs: dict[Bug, bool]) -> int:
    try:
        try:
            words = [_as_path(word) for word in (sys.argv[1:] if arguments is None else arguments)]
            code = _execute(parser("".join(words[:1])).parse_args(words, argparse.Namespace(bugs=bugs)))
        finally:
            _flush()
    except CurateError as error:
        complain("error", str(error))
        return MISUSE
    except BrokenPipeError:
        return _BROKEN_PIPE
    except OSError as error:
        complain("error", f"{error.filename or 'input or output failed'}: {str(error.strerror or error).lower()}")
        return MISUSE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception:
        import traceback

        if os.environ.get(SWITCH):
            raise
        traceback.print_exc()
        complain("error", "this is a bug in curate; please report it with the lines above")
        return INTERNAL_ERROR
    return code


def _as_path(word: str) -> str:
    """Puts `./` before a file such as `-inbox.md`, as pre-commit and a shell's `*` give no `--` before it."""
    is_file = word.startswith("-") and not re.fullmatch(r"-h?|--[\w-]*(=.*)?", word) and os.path.lexists(word)
    return f"./{word}" if is_file else word


def _execute(options: argparse.Namespace) -> int:
    """A hook runs once for each collection that its files are in. A format for machines is one document, though."""
    if not getattr(options, "tracked", False) or getattr(options, "format", "") in FOR_MACHINES:
        return int(options.execute(options))
    from curate.engine.batches import by_collection

    groups = by_collection(options.paths) or [[]]
    runs = (argparse.Namespace(**vars(options) | {"paths": paths, "batch": options.paths}) for paths in groups)
    return max(int(options.execute(each)) for each in runs)


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more on the way out, which must not complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
