"""Opens the user's editor at a line."""

import os
import shlex
import subprocess
from pathlib import Path

from curate.model.errors import CurateError


def run(path: str, line: int) -> None:
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        raise CurateError("set VISUAL or EDITOR to your editor")
    try:
        command = [part.strip('"') for part in shlex.split(setting, posix=os.name != "nt")]
        # An absolute path cannot be taken for an option.
        subprocess.run([*command, *_place(Path(command[0]).stem, Path(path).absolute(), line)], check=False)
    except (OSError, ValueError) as error:
        raise CurateError(f"cannot run '{setting}': {error}") from error


def _place(program: str, file: Path, line: int) -> list[str]:
    if program in ("code", "code-insiders", "codium", "cursor"):
        return ["--wait", "--goto", f"{file}:{line}"]
    if program in ("subl", "zed"):
        return ["--wait", f"{file}:{line}"]
    return [str(file)] if program == "notepad" else [f"+{line}", str(file)]
