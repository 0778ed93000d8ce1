"""The headings of a Markdown note, as each app's links name them."""

import re
from collections import Counter
from typing import NamedTuple

from curate.edit.headings import Headings, slug
from curate.model.analysis import Analysis
from curate.model.passage import Passage, Span
from curate.readers.comments import text_without_comments
from curate.readers.markdown.front_matter import front_matter
from curate.readers.regions import labelled
from curate.readers.source import SourceText

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)|</?[a-zA-Z][^<>]*>")
# Obsidian's links leave these out, and it ignores them when it looks for the heading.
_RESERVED = re.compile(r"[:#|^\\\[\]]|%%")


class Anchor(NamedTuple):
    """GitHub and VS Code follow the `slug`, and Obsidian the `name`."""

    line: int
    slug: str
    name: str


def anchors(analysis: Analysis) -> list[Anchor]:
    document = analysis.document
    if not document.path.lower().endswith(".md"):
        return []
    found, uses = [], Counter[str]()
    shown = labelled(Passage.of(document.text, 0, len(document.text))).masked(keep=("code", "maths", "link", "image"))
    front = front_matter(SourceText(document.text.replace("\r\n", " \n"), "", "markdown"))
    for span, typed in Headings(document.path, document.text).within(Span(front.end, len(shown))):
        # A comment in a block of code is no heading.
        if not shown[slice(*span)].strip():
            continue
        text = text_without_comments(typed).strip()
        name = slug(_LINK.sub(r"\1", text))
        repeat = f"-{uses[name]}" if uses[name] else ""
        found.append(Anchor(document.line(span.start), name + repeat, " ".join(_RESERVED.sub(" ", text).split())))
        uses[name] += 1
    return found
