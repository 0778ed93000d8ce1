"""Paths as they are shown and stored."""

import os
from pathlib import Path


def way(path: str | Path, start: str | Path = os.curdir) -> str:
    """From `start` to the path, with forward slashes. No way leads to another Windows drive, so that is absolute."""
    try:
        found = os.path.relpath(path, start)
    except ValueError:
        found = os.path.abspath(path)  # noqa: PTH100
    return found.replace(os.sep, "/")
