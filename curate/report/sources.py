"""Links to the notes' files, which give away neither credentials nor where the author keeps them."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from curate.config import Config
from curate.engine.files import git
from curate.engine.files.discovery import absolute
from curate.model.errors import CurateError
from curate.model.paths import way

_REMOTE = re.compile(
    r"(?:(?P<scheme>[a-z+]+)://)?(?:[^/]*@)?(?P<host>[\w.-]+)(?P<port>:\d+(?=/))?[:/](?P<project>[\w./-]+?)(?:\.git)?/?"
)


def sources(names: list[str], config: Config, folder: Path) -> list[dict[str, str]]:
    """For each file any `hosted` address, which may hold `{line}`, and the `local` way to it from the page."""
    template, tracked = config.settings.source_url, None
    try:
        top = git.top()
        if not template:
            template = hosted(git.ask("config", "--get", "remote.origin.url").decode(errors="replace").strip())
            listed = git.ask("-C", str(top), "ls-files", "-z").split(b"\0")
            tracked = {top / os.fsdecode(name) for name in listed}
    except CurateError:
        top = absolute(config.root or Path())
    found = []
    for name in names:
        path = absolute(Path(name))
        local = _local(absolute(folder), path)
        is_there = template and path.is_relative_to(top) and (tracked is None or path in tracked)
        url = template.replace("{path}", _quoted(path.relative_to(top))) if is_there else ""
        found.append({"name": name, "hosted": url, "local": local})
    return found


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
