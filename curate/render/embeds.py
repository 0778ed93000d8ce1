"""What a note shows in its text: a picture, a sound, or a part of another note."""

import html
import re
from typing import NamedTuple

from curate.model.patterns import lazy

_ATTRIBUTE = lazy(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_INLINE = lazy(
    r"""(?s)!\[(?P<label>.*?)\]\(\s*(?:<(?P<quoted>[^>]*)>|(?P<bare>.*?))(?:\s+["'].*["']|\s+=\d*x\d*)?\s*\)"""
)
_BLOCK_ID = lazy(r"\(\(([0-9a-f-]{36})\)\)")
_WIKI = lazy(r"\[\[(.*?)(?:\\?\|(.*))?\]\]")
_SIZE = lazy(r"(?:^|\\?\|) *(\d{1,4})(?:x\d+)? *$")


class Embed(NamedTuple):
    """`target` is an address or a path; or, if it `is_name`, a name with an optional `#heading` or `#^block`."""

    target: str
    label: str = ""
    width: str = ""
    is_name: bool = False


def embed(written: str) -> Embed | None:
    """From the text of a region that is labelled as an image."""
    if written.startswith("<"):
        said = {name.lower(): html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(written)}
        width = re.fullmatch(r"(\d{1,4}%?)(?:px)?", said.get("width", ""))
        return Embed(said["src"], said.get("alt", ""), width[1] if width else "") if said.get("src") else None
    if found := _INLINE.fullmatch(written):
        return _sized(html.unescape(found["quoted"] or found["bare"] or ""), found["label"], False)
    if found := _WIKI.search(written):
        return _sized(found[1].strip(), found[2] or "", True)
    if found := _BLOCK_ID.search(written):
        return Embed(f"#^{found[1]}", "a block of another page", is_name=True)
    if found := re.match(r"\[sound:(.*)\]|\{\{(?:video|youtube) +([^\s}]+)", written):
        return Embed(found[1] or found[2])
    return None


def _sized(target: str, label: str, is_name: bool) -> Embed:
    size = _SIZE.search(label)
    return Embed(target, label[: size.start()] if size else label, size[1] if size else "", is_name)
