"""Finds code fences that are never closed, which would hide the text after them."""

import re
from collections.abc import Iterator

from curate.model.entry import Flaw
from curate.model.passage import Change, Span

_FENCE = re.compile(r"(?m)^(?P<margin>[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)(?P<mark>`{3,}+|~{3,}+)(?P<info>[^`\n]*)$")
_GAP = re.compile(r"\n[ \t]*\n|\Z")


def unclosed(text: str) -> Iterator[tuple[Flaw, Change]]:
    """Each, with the change that closes it at its first blank line. A second opener shows that the first is open."""
    opener = None
    for fence in _FENCE.finditer(text):
        if opener is None:
            opener = fence
        elif fence["mark"].startswith(opener["mark"]) and not fence["info"].strip():
            opener = None
        elif fence["mark"] == opener["mark"] and fence["margin"] == opener["margin"]:
            yield _closed(opener, fence.start() - 1)
            opener = fence
    yield from [_closed(opener, len(text))] if opener else ()


def _closed(opener: re.Match[str], limit: int) -> tuple[Flaw, Change]:
    gap = _GAP.search(opener.string, opener.end(), limit)
    at, mark = gap.start() if gap else limit, opener["mark"]
    flaw = Flaw(Span(*opener.span("mark")), "this code fence is never closed", f"add {mark} where the code ends")
    return flaw, (at, at, f"\n{re.sub(r'[^>]', ' ', opener['margin'])}{mark}")
