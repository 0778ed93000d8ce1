"""A change to a file, as a unified diff."""

import re
from collections.abc import Iterator

from curate.output.style import Style, printable

_COLOURS = {"+": "good", "-": "error", "@": "frame"}


def unified(path: str, old: str, new: str, style: Style) -> Iterator[str]:
    from difflib import unified_diff

    sides = [re.split(r"\r\n?|\n", re.sub(r"(?:\r\n?|\n)\Z", "", text)) for text in (old, new)]
    for line in unified_diff(sides[0], sides[1], path, path, lineterm=""):
        shown = "\t".join(map(printable, line.split("\t")))
        yield style(shown, _COLOURS[line[0]]) if line[0] in _COLOURS else shown
