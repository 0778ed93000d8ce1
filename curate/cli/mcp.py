"""Let an assistant check and proofread the notes, as an MCP server."""

import argparse
import os
from importlib.util import find_spec
from pathlib import Path

from curate.cli.common import PASSED
from curate.config import find
from curate.model.errors import CurateError


def configure(command: argparse.ArgumentParser) -> None:
    command.add_argument("folder", nargs="?", type=Path, default=Path(), help="the notes (default: .)")


def execute(options: argparse.Namespace) -> int:
    # Version 1 of the SDK lacks this module.
    if not find_spec("mcp") or not find_spec("mcp.server.mcpserver"):
        raise CurateError("mcp: install the extra, with `pip install 'curate-notes[mcp]'`")
    os.chdir(options.folder)
    if (root := find([Path()]).root) and root.resolve() != Path.cwd().resolve():
        advice = "serve that, or put a curate.toml in this folder"
        raise CurateError(f"mcp: these notes are checked against all of {root}; {advice}")
    from curate.assistant.protocol import server

    server().run()
    return PASSED
