"""A bug in curate costs one formula, rule or file, and is told to the user."""

import os
from pathlib import Path
from typing import NamedTuple

from curate.model.errors import CurateError

SWITCH = "CURATE_TRACEBACK"


class Bug(NamedTuple):
    """`task` is what could not be done. No `path` means that every note is affected, and no `line` the whole file."""

    task: str
    cause: str
    path: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = f"{self.path}{f':{self.line}' if self.line else ''}: " if self.path else ""
        return f"{place}curate failed to {self.task} ({self.cause})"


def contained(error: Exception) -> str:
    """What went wrong and where, in a few words. It is raised again if it is no bug, or if containment is off."""
    from traceback import extract_tb

    if isinstance(error, CurateError) or os.environ.get(SWITCH):
        raise error
    package = Path(__file__).parents[1]
    places = [
        f" at {Path(frame.filename).relative_to(package).as_posix()}:{frame.lineno}"
        for frame in extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(package)
    ]
    said = " ".join(str(error).split())[:100]
    return type(error).__name__ + "".join(places[-1:]) + (f": {said}" if said else "")
