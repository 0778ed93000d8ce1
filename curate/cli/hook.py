"""curate's entry in a user's `.pre-commit-config.yaml`."""

import json
from importlib import metadata
from urllib.parse import urlsplit

import yaml

_LOCAL = """- repo: local
  hooks:
    - id: curate
      name: curate
      entry: curate check --tracked
      language: system
      require_serial: true
      verbose: true"""


def installed_source() -> tuple[str, str] | None:
    """The git URL and the commit that curate was installed from, without credentials."""
    try:
        origin = json.loads(metadata.distribution("curate-notes").read_text("direct_url.json") or "{}")
        url, version = urlsplit(origin["url"]), origin["vcs_info"]
        if version["vcs"] != "git" or origin.get("subdirectory"):
            return None
        # Elsewhere a user's name may be a token, but SSH needs it and keeps its secret in a key.
        user = f"{url.username}@" if url.scheme == "ssh" and url.username else ""
        return f"{url.scheme}://{user}{url.netloc.rpartition('@')[2]}{url.path}", version["commit_id"]
    except (metadata.PackageNotFoundError, KeyError, ValueError):
        return None


def entry(source: tuple[str, str] | None) -> list[str]:
    """The lines of the entry. With no URL and revision, the hook calls the curate that is installed."""
    if source is None:
        return _LOCAL.splitlines()
    place = yaml.safe_dump([{"repo": source[0], "rev": source[1]}], width=10_000)
    return [*place.splitlines(), "  hooks:", "    - id: curate"]


def is_in(text: str) -> bool:
    try:
        return any(hook["id"] == "curate" for repo in yaml.safe_load(text)["repos"] for hook in repo["hooks"])
    except (yaml.YAMLError, ValueError, KeyError, TypeError):
        return False


def added(text: str, lines: list[str]) -> str | None:
    """The text with the entry last among its repos, or None if the result would not read as just that."""
    ending = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith("\n"):
        text += ending
    try:
        before = yaml.safe_load(text) or {}
        if "repos" in before:
            position, indent = _end_of_repos(text)
        else:
            text += f"repos:{ending}"
            position, indent = len(text), 2
        longer = text[:position] + "".join(f"{' ' * indent}{line}{ending}" for line in lines) + text[position:]
        expected = {**before, "repos": [*(before.get("repos") or []), *yaml.safe_load("\n".join(lines))]}
        return longer if yaml.safe_load(longer) == expected else None
    except (yaml.YAMLError, ValueError, KeyError, TypeError):
        return None


def _end_of_repos(text: str) -> tuple[int, int]:
    """The position after the list's last line, and the list's indentation."""
    top = yaml.compose(text, yaml.SafeLoader)
    repos = {key.value: value for key, value in (top.value if top else ())}["repos"]
    if not isinstance(repos, yaml.SequenceNode):
        return text.index("\n", repos.end_mark.index) + 1, 2
    lines = text[: repos.end_mark.index].splitlines(keepends=True)
    # Blank lines and unindented comments belong to whatever follows.
    while not lines[-1].strip() or lines[-1].startswith("#"):
        lines.pop()
    return sum(map(len, lines)), repos.start_mark.column
