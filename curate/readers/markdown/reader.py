"""Reads a page: its cards first, and the outline around them after."""

from collections.abc import Callable, Sequence

from msgspec.structs import astuple, replace

from curate.model.entry import Entry, Written
from curate.model.passage import Passage, Span
from curate.readers.markdown import canonical, cards
from curate.readers.markdown.cards.card import Card
from curate.readers.markdown.entries import entries
from curate.readers.markdown.front_matter import front_matter
from curate.readers.markdown.nesting import outline
from curate.readers.markdown.page import Page
from curate.readers.markdown.parts import gather
from curate.readers.source import Reading, SourceText

Cards = Callable[[Page], list[Card]]


def read(source: SourceText) -> Reading:
    fields, start, slips = front_matter(source)
    if fields.get("entries") == "headings":
        del fields["entries"]
        return Reading(list(canonical.read(source, start, fields)))
    page = Page(source, [Span(start, len(source.text))], fields)
    return Reading(_entries(page, cards.markdown), slips=(*slips, *page.slips))


def translated(markdown: Passage, source: SourceText, find: Cards, cells: Sequence[Span] = ()) -> Reading:
    """Reads Markdown that was made from a file in another format, and gives places in that file."""
    page = Page(replace(source, text=markdown.text), cells or [Span(0, len(markdown.text))], {})
    found = [
        replace(
            entry,
            term=entry.term.within(markdown),
            body=entry.body.within(markdown),
            early_ends=tuple(markdown.span(*span) for span in entry.early_ends),
            written=entry.written and Written(*(side and side.within(markdown) for side in astuple(entry.written))),
        )
        for entry in _entries(page, find)
    ]
    return Reading(found, slips=tuple(slip._replace(span=markdown.span(*slip.span)) for slip in page.slips))


def _entries(page: Page, find: Cards) -> list[Entry]:
    name = Passage(str(page.fields.get("title") or page.source.name), ((0, page.start),))
    tree = outline(page, find(page), name)
    gather(tree, tree.top)
    return entries(tree)
