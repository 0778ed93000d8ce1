"""Write a config and the pre-commit entry, overwriting nothing."""

import argparse
import json
import os
import re
from functools import partial
from pathlib import Path
from string import Template

from curate.cli.common import PASSED, complain, show
from curate.config import find
from curate.engine.files import git, storage
from curate.engine.files.discovery import absolute, relative
from curate.model.errors import CurateError
from curate.output.style import printable

_WORKFLOW = ".github/workflows/glossary.yml"
_SUFFIXES = ("md", "mdx", "rst", "org", "txt", "csv", "tsv", "yaml", "yml", "json")
_NO_ACTION = "OWNER/curate@REF"


def configure(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--glossary",
        type=Path,
        metavar="PATH",
        help="govern the terms in this file or folder: add a schema and a workflow",
    )
    command.add_argument("--repo", metavar="URL", help="the git repository that pre-commit installs curate from")
    command.add_argument("--rev", metavar="REV", help="its tag or commit; needed with --repo")


def execute(options: argparse.Namespace) -> int:
    from curate.cli import hook

    if bool(options.repo) != bool(options.rev):
        raise CurateError("--repo and --rev go together")
    # pre-commit tells a fixed revision from a branch in this way.
    if options.rev and not re.fullmatch(r".*\..*|[0-9a-fA-F]+", options.rev):
        complain("warning", f"pre-commit never updates a branch; if '{options.rev}' is one, give a tag or a commit")
    steps = [("curate baseline", "accept today's findings, so that only new ones fail")]
    try:
        top = git.top()
    except CurateError:
        top = Path.cwd()
        steps.append(("git init", "the hook needs a repository"))
    steps.append(("pre-commit install", "check each commit"))
    source = (options.repo, options.rev) if options.repo else hook.installed_source()
    file, terms = _config_file(top), options.glossary
    show(_glossary(top, file, terms, source) if terms else [_config(file, _template("curate.toml"))])
    show(_hook(top / ".pre-commit-config.yaml", source))
    show(["", "Next:", *(f"  {command:<20}{purpose}" for command, purpose in steps)])
    return PASSED


def _template(name: str, **values: str) -> str:
    return Template((Path(__file__).parent / "templates" / name).read_text("utf-8")).substitute(values)


def _written(file: Path, text: str) -> str:
    if os.path.lexists(file):
        return f"Kept {printable(relative(file))}."
    storage.write(file, text.encode())
    return f"Wrote {printable(relative(file))}."


def _config_file(top: Path) -> Path:
    file = find([Path()]).file
    # A config above the repository is not part of its clones.
    return file if file and file.is_relative_to(top) else top / "curate.toml"


def _config(file: Path, text: str) -> str:
    return f"Kept the settings in {printable(relative(file))}." if os.path.lexists(file) else _written(file, text)


def _glossary(top: Path, file: Path, terms: Path, source: tuple[str, str] | None) -> list[str]:
    if not terms.exists() or not absolute(terms).is_relative_to(file.parent):
        raise CurateError(f"{terms} is no file or folder under {relative(file.parent)}")
    within = re.sub(r"[\[\]*?\\]", r"\\\g<0>", absolute(terms).relative_to(file.parent).as_posix())
    whole = "*" if within == "." else f"/{within}/**/*" if terms.is_dir() else f"/{within}"
    files = [f"{whole}.{suffix}" for suffix in _SUFFIXES] if terms.is_dir() else [whole]
    as_toml = partial(json.dumps, ensure_ascii=False)
    settings = _template("glossary.toml", files=as_toml(files), whole=as_toml(whole))
    by_hand = ["Add these to them:", *(f"  {line}" for line in settings.splitlines()[1:])] * os.path.lexists(file)
    on_github = source and re.search(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", source[0])
    action = f"{on_github[1]}@{source[1]}" if source and on_github else _NO_ACTION
    return [
        _config(file, settings),
        *by_hand,
        _written(file.with_name("glossary.schema.json"), _template("glossary.schema.json")),
        _written(top / _WORKFLOW, _template("workflow.yml", action=action)),
        *[f"In it, replace {_NO_ACTION} with curate's repository on GitHub, and a tag."] * (action == _NO_ACTION),
    ]


def _hook(file: Path, source: tuple[str, str] | None) -> list[str]:
    from curate.cli import hook

    name, entry = relative(file), hook.entry(source)
    by_hand = [f"Left {name} as it is. Add this to its list of repos:", "", *(f"  {line}" for line in entry)]
    existed = os.path.lexists(file)
    try:
        text = file.read_bytes().decode() if existed else ""
    except (OSError, ValueError):
        return by_hand
    if hook.is_in(text):
        return [f"Kept the hook in {name}."]
    if (longer := hook.added(text, entry)) is None:
        return by_hand
    storage.write(file, longer.encode())
    return [f"Added the hook to {name}." if existed else f"Wrote {name}."]
