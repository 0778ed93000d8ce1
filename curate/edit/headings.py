"""All that may be a heading of a page, whether or not it is an entry: an app gives each an anchor."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from string import digits
from typing import NamedTuple

from curate.edit.mentions import letters
from curate.model.passage import Passage, Span
from curate.readers.markup import title

# After the marks of any quotes and lists that it is in.
_HASHED = re.compile(r"(?m)(?:^|(?<=\r))(?:[ \t>]|[-*+] |\d+[.)] )*+#{1,6}[ \t]+([^\r\n]+)")
_CLOSING_HASHES = re.compile(r"(?<=[ \t])#+$")
_STARRED = re.compile(r"(?m)(?:^|(?<=\r))\*+ +([^\r\n]+)")
_IN_JSON = re.compile(r'(?:"|\\n)[ >]*+#{1,6} +((?:[^"\\]|\\[^n])+)')
_TAGGED = re.compile(r"(?is)<h[1-6]\b[^<>]*>(.{1,500}?)</h[1-6]>")
_LINE = re.compile(r"[ \t>]*([^\r\n]*)(?:\r\n?|\n|$)")
_UNDERLINE = re.compile(r"([-=~^\"'+*_#])\1*\s*")


class Heading(NamedTuple):
    """`text` is as typed, with its number and its markup."""

    span: Span
    text: str


class Headings:
    def __init__(self, path: str, text: str) -> None:
        spans = sorted({*_spans(path, text)})
        self._all = [_heading(text, span) for span in spans]
        self._by_key: dict[str, list[Heading]] = defaultdict(list)
        for heading in self._all:
            for key in keys(heading.text):
                self._by_key[key].append(heading)

    def at(self, offset: int) -> Heading | None:
        after = bisect_right(self._all, offset, key=lambda heading: heading.span.start)
        return self._all[after - 1] if after and offset < self._all[after - 1].span.end else None

    def within(self, span: Span) -> list[Heading]:
        first, last = (bisect_left(self._all, end, key=lambda heading: heading.span.start) for end in span)
        return self._all[first:last]

    def namesakes(self, name: str) -> list[Heading]:
        """Those that may get the anchor of this name. GitHub gives `a-1` to the second "A", and also to "A 1"."""
        found: set[Heading] = set()
        for key in keys(name):
            found.update(self._by_key.get(key, ()), self._by_key.get(key.rstrip(digits), [])[1:])
        return sorted(found)


def keys(name: str) -> set[str]:
    """The letters by which links may know a heading: as it is typed, and as it is shown."""
    return {letters(name), letters(title(Passage.of(name, 0, len(name))).text)}


def slug(heading: str) -> str:
    """Its anchor on GitHub and in VS Code."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _heading(text: str, span: Span) -> Heading:
    typed = _CLOSING_HASHES.sub("", text[slice(*span)].rstrip()).rstrip()
    return Heading(Span(span.start, span.start + len(typed)), typed)


def _spans(path: str, text: str) -> Iterator[Span]:
    suffix = path.lower().rpartition(".")[2]
    marked = {"org": _STARRED, "ipynb": _IN_JSON}.get(suffix, _HASHED)
    yield from (Span(*found.span(1)) for pattern in (marked, _TAGGED) for found in pattern.finditer(text))
    # An underline makes a heading of all the lines of its paragraph.
    paragraph = None
    for line in _LINE.finditer(text) if marked is _HASHED else ():
        is_underline = _UNDERLINE.fullmatch(line[1])
        if paragraph and is_underline:
            yield paragraph
        if is_underline or not line[1] or line[1].startswith(("```", "~~~")) or _HASHED.match(line[0]):
            paragraph = None
        else:
            paragraph = Span(paragraph.start if paragraph else line.start(1), line.end(1))
