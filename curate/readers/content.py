"""Tells the format of a file whose name leaves it open."""

import re

from curate.model.patterns import lazy
from curate.readers.names import Names
from curate.readers.table import SEPARATORS
from curate.readers.table import reader as table

_MARKDOWN_LINE = lazy(r"^(?:#{1,6} \S|```|Q: |(?:[-*] )?\*\*[^*\n]+\*\*)", re.MULTILINE)
_PAIR = lazy(r"[^;]{1,160};\s*\S|(?:\S+ ){1,5}[-–—] \S")
_ARROW = lazy(r"\S (?:<?[-=~]+>|[→↔⇒]|>>|:::?) ")


def by_content(name: str, text: str, names: Names) -> str:
    """A `.csv` file may use tabs, and a `.txt` file may hold any of the text formats."""
    if name in SEPARATORS:
        return table.guess(text, name, names)[0]
    lines = [line for line in text.split("\n") if line.strip()]
    has_tabs = sum("\t" in line.strip() for line in lines) > len(lines) * 0.6
    guessed, fit = table.guess(text, "tsv", names)
    if table.declares_separator(text):
        return guessed
    if has_tabs or (fit > 0.9 and guessed == "tsv" and not any(line[0] == "\t" for line in lines)):
        return "tsv"
    # Its cells may hold Markdown, but a table of Markdown's own starts each line with a pipe.
    is_piped = guessed == "pipes" and fit > 0.95 and not any(line[0] == "|" for line in lines)
    is_quoted = fit == 1 and text.count(f'{SEPARATORS[guessed]}"') > 2
    if len(lines) > 2 and (is_piped or is_quoted):
        return guessed
    has_arrows = sum(bool(_ARROW.search(line)) for line in lines) > max(3, len(lines) * 0.8)
    has_arrows |= bool(lines) and all(" :: " in line for line in lines)
    # Cards may hold Markdown too, and have a few headings among them.
    has_semicolons = sum(";" in line.rstrip(" ;") for line in lines) > max(3, len(lines) * 0.8)
    if has_arrows or (len(_MARKDOWN_LINE.findall(text)) > len(lines) / 40 and not has_semicolons):
        return "markdown"
    if sum(bool(_PAIR.match(line)) for line in lines) > max(1, len(lines) * 0.8):
        return "pairs"
    return guessed if fit == 1 and len(lines) > 2 else "text"
