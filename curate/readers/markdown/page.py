"""A Markdown page, read once: its blocks, and the text in which a card's syntax may stand."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from curate.model.entry import Entry, SyntaxSlip, Written
from curate.model.passage import Change, Passage, Region, RegionKind, Span
from curate.model.patterns import lazy
from curate.readers.markdown import metadata
from curate.readers.markdown.blocks import Block, tree, walk
from curate.readers.markdown.enclosed import Enclosed, enclosed
from curate.readers.markup import MAY_BE_MARKED, without_inline_html
from curate.readers.regions import labelled
from curate.readers.source import SourceText

# What stands in the masked text for each character of code or maths, and of a comment.
OPAQUE, HIDDEN = "\x01", "\x02"

_REGIONS: dict[str, RegionKind] = {"code": "block", "fenced maths": "maths", "fence": "markup"}
_INLINE = lazy(r"``[^\n]+?``|`[^`\n]+`|\$(?![\s\d])[^$\n]+\$|\$\d[^$\n]*(?<!\s)\$(?!\d)|\\\([^\n]{1,2000}?\\\)")
# MDX's imports, and the fences of Pandoc's divs.
_PROGRAM = lazy(r"(?m)^(?:import [^\n]* from ['\"][^\n]*|export const [^\n]*|:{3,} *(?:\{[^\n]*|[\w-]*) *)$")
_DECK = lazy(r"(?m)(?<!\S)#flashcards/([^\s#,]+)|^TARGET[ _]DECK(?:: *| *\n)(\S[^\n]*)")
_HOLDS_INDENTS = lazy(r"(?m)^ {0,3}[:~][ \t]|^ {2}")
_NO_CODE = ("$", "<", "\\", "![", "|", ">", OPAQUE, HIDDEN)


class SideText(NamedTuple):
    """`written` is the text with its highlights, entities and inline HTML."""

    text: Passage
    fields: dict[str, Any]
    written: Passage


class Page:
    """`masked` is as long as `text`, with each piece of code, maths or comment filled in, line breaks and all.

    Nothing that is opened in one of the `cells` runs on into the next.
    """

    def __init__(self, source: SourceText, cells: Sequence[Span], fields: dict[str, Any]) -> None:
        self.source, self.text, self.fields = source, source.text, fields
        self.names, self.start = source.conventions.names, cells[0].start if cells else 0
        self.slips: list[SyntaxSlip] = []
        self.enclosed = [each for cell in cells for each in enclosed(self.text, *cell, self.slips)]
        fills = ((each.span, {"comment": HIDDEN, "fence": "\n"}.get(each.kind, OPAQUE)) for each in self.enclosed)
        masked = _filled(self.text, [(Span(0, self.start), "\n"), *fills])
        if any(sign in masked for sign in ("import ", "export const ", ":::")):
            masked = _PROGRAM.sub(lambda found: "\n" * len(found[0]), masked)
        self.masked = _INLINE.sub(lambda found: OPAQUE * len(found[0]), masked)
        if "\n>>>>>>> " in self.masked:
            self._note_merge_conflicts()
        self.tree = tree(self.masked)
        self.blocks = list(walk(self.tree))
        indented = sorted(self._indented_code())
        self.masked = _filled(self.masked, ((span, OPAQUE) for span in indented))
        self._verbatims = _outermost([*self.enclosed, *(Enclosed("code", span, span) for span in indented)])

    @cached_property
    def lines(self) -> list[Span]:
        """The lines that show something, but for headings, rules and metadata."""
        found = re.finditer(rf"(?m)^(?![ \t]*(?:#+ |[-_*={HIDDEN} \t]*$))[^\n]+", self.masked)
        return [
            Span(*line.span())
            for line in found
            if not ((":" in line[0] or "#" in line[0]) and self.is_metadata(Span(*line.span())))
        ]

    @cached_property
    def is_deck(self) -> bool:
        """Whether it says that it holds flashcards."""
        return "flashcard" in str(self.fields.get("tags", "")).lower() or bool(
            re.search(r"#flashcards\b", self.masked) or "<!--SR:" in self.text
        )

    def deck(self, offset: int) -> str:
        """The last deck that is named before the offset, or else the page's first."""
        before = bisect_left(self._decks, (offset, ""))
        return self._decks[max(before - 1, 0)][1] if self._decks else ""

    @cached_property
    def _decks(self) -> list[tuple[int, str]]:
        tagged = [(0, name) for name in re.findall(r"flashcards/([^'\s]+)", str(self.fields.get("tags", "")))]
        found = _DECK.finditer(self.masked) if "#flashcards/" in self.masked or "TARGET" in self.masked else ()
        named = [(each.start(), self.text[slice(*each.span(1 if each[1] else 2))]) for each in found]
        return [(at, name.strip().replace("/", "::")) for at, name in (*tagged[:1], *named)]

    def line_end(self, offset: int) -> int:
        return self.masked.find("\n", offset) % (len(self.masked) + 1)

    def is_metadata(self, line: Span) -> bool:
        return metadata.fills(self.text, self.masked, line, self.names)

    def side(self, spans: Iterable[Span], changes: Sequence[Change] = ()) -> SideText:
        """The text of the spans, with the changes made, apart from the fields that stand in it."""
        data: dict[str, Any] = {}
        parts, is_marked = [], False
        for span in spans:
            found = list(metadata.find(self.text, self.masked, span, self.names))
            for each in found:
                metadata.record(data, each)
            inside = [change for change in changes if span.start <= change[0] and change[1] <= span.end]
            parts.append((span, sorted([*inside, *((*each.span, "") for each in found)])))
            is_marked = is_marked or bool(inside or MAY_BE_MARKED.search(self.text, *span))
        text = _joined([self._passage(*part, is_plain=True) for part in parts])
        return SideText(
            text, data, _joined([self._passage(*part, is_plain=False) for part in parts]) if is_marked else text
        )

    def _note_merge_conflicts(self) -> None:
        for found in re.finditer(r"(?m)^<{7}(?= )", self.masked):
            advice = "keep one of the two versions"
            self.slips.append(SyntaxSlip(Span(*found.span()), "a merge conflict is not resolved", advice))
        # To Markdown, Git's `=======` would make a heading of the line above.
        self.masked = re.sub(r"(?m)^={7}(?=[ \t]*$)", OPAQUE * 7, self.masked)

    def _passage(self, span: Span, changes: list[Change], is_plain: bool) -> Passage:
        def prose(start: int, end: int) -> Passage:
            own = [(first - start, last - start, new) for first, last, new in changes if start <= first and last <= end]
            written = Passage.of(self.text, start, end).replaced(own)
            return labelled(without_inline_html(written) if is_plain else written)

        pieces, done = [], span.start
        for kind, (start, end), inner in self._verbatim(span):
            region = Region(_REGIONS[kind], 0, end - start, Span(inner.start - start, inner.end - start))
            pieces += [prose(done, start), Passage(self.text[start:end], ((0, start),), (region,))]
            done = end
        return Passage.joined([*pieces, prose(done, span.end)]) if pieces else prose(*span)

    def _verbatim(self, span: Span) -> Iterator[Enclosed]:
        first = bisect_left(self._verbatims, span.start, key=lambda each: each.span.start)
        for at in range(first, len(self._verbatims)):
            if self._verbatims[at].span.end > span.end:
                return
            yield self._verbatims[at]

    def _indented_code(self) -> Iterator[Span]:
        """An indented block is code only after prose, as people also indent whole answers."""
        for blocks in (self.tree, *(block.children for block in self.blocks if block.kind == "heading")):
            for block in _after_prose(blocks, self.masked):
                if not self.masked[slice(*block.head)].lstrip().startswith(_NO_CODE):
                    yield block.head


def written(entry: Entry, front: Passage, back: Passage, extra: Passage | None = None) -> Written | None:
    """The sides as they were written, where they differ from the entry's term and answer."""
    sides = (None if front.text == entry.term.text else front, None if back.text == entry.body.text else back, extra)
    return Written(*sides) if any(sides) else None


def _joined(parts: list[Passage]) -> Passage:
    shown = [part for part in parts if part.text.strip()] or parts[:1]
    return (shown[0] if len(shown) == 1 else Passage.joined(shown, "\n")).stripped()


def _outermost(found: list[Enclosed]) -> list[Enclosed]:
    kept: list[Enclosed] = []
    for each in sorted(found, key=lambda each: each.span.start):
        if each.kind in _REGIONS and (not kept or each.span.start >= kept[-1].span.end):
            kept.append(each)
    return kept


def _after_prose(blocks: list[Block], masked: str) -> Iterator[Block]:
    runs = [list(run) for _, run in groupby(blocks, key=lambda block: block.kind == "indented")]
    for (*_, above), run in pairwise(runs):
        if above.kind == "paragraph" and not _HOLDS_INDENTS.search(masked[slice(*above.head)]):
            yield from run


def _filled(text: str, fills: Iterable[tuple[Span, str]]) -> str:
    pieces, done = [], 0
    for (start, end), fill in fills:
        pieces += [text[done:start], fill * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])
