"""A front that a tag marks: `#card` in Logseq, `#flashcard` in Obsidian, or any tag that a file repeats so."""

import re
from collections import defaultdict
from collections.abc import Iterator

from curate.model.entry import Kind
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.markdown.blocks import Block
from curate.readers.markdown.cards.card import Card, is_blank, span_of
from curate.readers.markdown.page import Page
from curate.text.terms import is_question

_TAG = lazy(r" *(?:(?<![^\s.?!)\]])#(?:card(?:[-/](?:reverse|spaced))?|flashcard)(?![\w/-])|#?\[\[card\]\])")
_OWN_TAG = lazy(r"(?m)(?<=\S) +(#[^\W\d][\w/-]*) *$")


def find(page: Page) -> Iterator[Card]:
    if any(tag in page.masked for tag in ("#card", "#flashcard", "[[card]]")):
        yield from _cards(page, {at: _TAG.search(page.masked, *block.head) for at, block in enumerate(page.blocks)})


def own_tag(page: Page) -> Iterator[Card]:
    """Cards marked by a tag of the file's own, which often ends a paragraph's first line, with an answer below."""
    by_tag: dict[str, dict[int, re.Match[str] | None]] = defaultdict(dict)
    for at, block in enumerate(page.blocks) if " #" in page.masked else ():
        if block.kind == "paragraph" and (tag := _OWN_TAG.search(page.masked, block.start, page.line_end(block.start))):
            by_tag[tag[1]][at] = tag
    for tags in by_tag.values():
        answered = sum(bool(tag and tag.end() < page.blocks[at].end) for at, tag in tags.items())
        if answered > max(1, 0.7 * len(tags)) and len(tags) > len(page.blocks) / 5:
            yield from _cards(page, tags)


def _cards(page: Page, tags: dict[int, re.Match[str] | None]) -> Iterator[Card]:
    marked = {id(page.blocks[at]) for at, tag in tags.items() if tag}
    for at, tag in tags.items():
        block = page.blocks[at]
        if tag is None or block.kind == "quote":
            continue
        if block.kind == "item":
            card = _block_card(page, block, tag, marked)
        elif block.kind == "heading":
            end = next((child.start for child in block.children if child.kind == "heading"), block.end)
            front, back = Span(block.head.start, tag.start()), Span(page.line_end(tag.end()), end)
            card = Card(Span(block.start, end), [front], [back], holds_cards=end < block.end)
        elif is_blank(page, Span(block.start, tag.start())):
            continue
        else:
            card = _paragraph_card(page, block, tag, page.blocks[at + 1 : at + 2], marked)
        yield card._replace(direction="both") if tag[0].endswith("reverse") else card


def _paragraph_card(page: Page, block: Block, tag: re.Match[str], following: list[Block], marked: set[int]) -> Card:
    """The answer is the rest of the paragraph or, where there is none, the lines of the next."""
    back = Span(tag.end(), block.end)
    if is_blank(page, back) and "spaced" not in tag[0]:
        for after in (each for each in following if each.kind not in ("heading", "rule") and id(each) not in marked):
            gap = re.compile(r"\n[ \t]*\n|\Z").search(page.masked, after.start)
            back = Span(after.start, gap.start() if gap else after.end)
    kind: Kind = "remark" if "spaced" in tag[0] else "card"
    return Card(Span(block.start, back.end), [Span(block.start, tag.start())], [back], kind=kind)


def _block_card(page: Page, block: Block, tag: re.Match[str], marked: set[int]) -> Card:
    """In an outline the whole block is the front, and its children are the back."""
    inner = list(_inner_cards(block, marked))
    edges = [block.head.end, *(edge for each in inner for edge in (each.start, each.end)), block.end]
    back = [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
    front, first_end = block.head, page.line_end(block.head.start)
    asks = is_question(page.text[front.start : min(tag.start(), first_end)])
    if not block.children and tag.end() <= first_end and not is_blank(page, Span(front.start, tag.start())):
        front, back = Span(front.start, first_end), [Span(first_end, block.end)]
    # With nothing asked and nothing hidden, the front is there to be read again.
    kind: Kind = "card" if asks or any(child.head.start < child.end for child in block.children) else "remark"
    rewrites = [(*span_of(tag), "")]
    return Card(Span(block.start, block.end), [front], back, rewrites=rewrites, kind=kind, holds_cards=bool(inner))


def _inner_cards(block: Block, marked: set[int]) -> Iterator[Block]:
    for child in block.children:
        yield from [child] if id(child) in marked else _inner_cards(child, marked)
