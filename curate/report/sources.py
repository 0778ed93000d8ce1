"""Links to the notes' files, which give away neither credentials nor where the author keeps them."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from curate.config import Config
from curate.engine.files import git
from curate.engine.files.discovery import absolute
from curate.model.errors import CurateError
from curate.model.paths import way

_REMOTE = re.compile(
    r"(?:(?P<scheme>[a-z+]+)://)?(?:[^/]*@)?(?P<host>[\w.-]+)(?P<port>:\d+(?=/))?[:/](?P<project>[\w./-]+?)(?:\.git)?/?"
)


class Source(NamedTuple):
    """Any `hosted` address may hold `{line}`. `local` is the way from the report, and `in_vault` from its `vault`."""

    name: str
    hosted: str
    local: str
    vault: str = ""
    in_vault: str = ""


def sources(names: list[str], config: Config, folder: Path) -> list[Source]:
    template, tracked = config.settings.source_url, None
    try:
        top = git.top()
        if not template:
            template = hosted(git.ask("config", "--get", "remote.origin.url").decode(errors="replace").strip())
            listed = git.ask("-C", str(top), "ls-files", "-z").split(b"\0")
            tracked = {top / os.fsdecode(name) for name in listed}
    except CurateError:
        top = absolute(config.root or Path())
    found, start = [], absolute(folder)
    vault_around: Callable[[Path], Path | None] = cache(_vault_around)
    for name in names:
        path = absolute(Path(name))
        is_there = template and path.is_relative_to(top) and (tracked is None or path in tracked)
        url = template.replace("{path}", _quoted(path.relative_to(top))) if is_there else ""
        vault = vault_around(path.parent)
        inside = (vault.name, path.relative_to(vault).as_posix()) if vault else ()
        found.append(Source(name, url, _local(start, path), *inside))
    return found


def _vault_around(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.access(each / ".obsidian", os.F_OK)), None)


def hosted(remote: str) -> str:
    """The template for a remote on GitHub or GitLab; otherwise nothing."""
    found = _REMOTE.fullmatch(remote)
    if not found or not (site := re.search(r"(?:^|\.)(github|gitlab)\.", found["host"])):
        return ""
    # The port of an SSH remote is not that of the site.
    port = found["port"] if found["port"] and found["scheme"] == "https" else ""
    blob = "blob" if site[1] == "github" else "-/blob"
    return f"https://{found['host']}{port}/{found['project']}/{blob}/HEAD/{{path}}?plain=1#L{{line}}"


def _local(folder: Path, path: Path) -> str:
    """The relative link from the page. Empty if it passes the root or above home, and so gives away a full path."""
    shared = next((parent for parent in path.parents if folder.is_relative_to(parent)), None)
    if shared is None or shared == shared.parent or shared in Path.home().parents:
        return ""
    return _quoted(Path(way(path, folder)))


def _quoted(path: Path) -> str:
    return quote(path.as_posix(), errors="replace")
