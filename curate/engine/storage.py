"""Writes a file whole or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from curate.model.errors import CurateError


def write(path: Path, data: bytes, before_replacing: Callable[[], None] = lambda: None) -> None:
    """A link stays a link, and the file keeps its permissions."""
    target = path.resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            if target.exists():
                # Renaming over a read-only file would succeed, so ask for the right to write it.
                target.open("r+b").close()
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        before_replacing()
        draft.replace(target)
    except OSError as error:
        raise CurateError(f"cannot write {os.path.relpath(path)}: {str(error.strerror).lower()}") from error
    finally:
        if draft.exists():
            draft.unlink()
