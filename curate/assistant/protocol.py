"""Offers the tools over MCP."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from curate import __version__
from curate.assistant.tools import Tools
from curate.model.errors import CurateError

_PURPOSE = "Checks what study notes, flashcards and glossaries mean, and has you proofread them. It changes no note."


def server() -> MCPServer:
    made, tools, lock = MCPServer("curate", instructions=_PURPOSE, version=__version__), Tools(), threading.Lock()

    def offer(tool: Callable[..., dict[str, Any]], is_read_only: bool = True) -> None:
        @wraps(tool)
        def call(**arguments: Any) -> dict[str, Any]:
            # The SDK runs each call in a thread, and two must not write the record at once.
            with lock:
                try:
                    return tool(**arguments)
                except CurateError as error:
                    raise ToolError(str(error)) from error

        hints = ToolAnnotations(read_only_hint=is_read_only, destructive_hint=False, open_world_hint=False)
        made.tool(annotations=hints)(call)

    for tool in (tools.check_notes, tools.check_text, tools.judge_formula, tools.next_request):
        offer(tool)
    offer(tools.submit_reply, is_read_only=False)
    return made
