"""Reads the cards of a Markdown file first, and the sections around them after."""

import re

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.passage import Passage
from curate.readers.markdown import canonical, cards, decks
from curate.readers.markdown.fences import unclosed
from curate.readers.markdown.front_matter import front_matter
from curate.readers.markdown.sections import sections
from curate.readers.source import Reading, Source

_CANONICAL = re.compile(r"--- *\nentries:")


def read(source: Source) -> Reading:
    open_fences = list(unclosed(source.text))
    if not open_fences:
        return _read(source)
    closed = Passage.of(source.text, 0, len(source.text)).replaced(change for _, change in open_fences)
    entries, _, flaws = _read(source._replace(text=closed.text))
    return Reading(_placed(entries, closed), flaws=(*flaws, *(flaw for flaw, _ in open_fences)))


def _read(source: Source) -> Reading:
    if deck := None if _CANONICAL.match(source.text) else decks.read(source.text):
        return Reading(deck)
    fields, start, flaws = front_matter(source.text)
    if fields.get("entries") == "headings":
        del fields["entries"]
        return Reading(list(canonical.read(source, start, fields)))
    title = Passage(str(fields.get("title") or source.name), ((0, start),))
    is_deck = "flashcard" in str(fields.get("tags", "")).lower()
    return Reading(sections(source.text, start, title, fields, cards.find(source, start, is_deck)), flaws=flaws)


def translated(markdown: Passage, source: Source) -> list[Entry]:
    """The entries of Markdown that was made from a file in another format, with their places in that file."""
    return _placed(sections(markdown.text, 0, Passage(source.name, ((0, 0),)), {}, []), markdown)


def _placed(entries: list[Entry], outer: Passage) -> list[Entry]:
    return [replace(entry, term=entry.term.within(outer), body=entry.body.within(outer)) for entry in entries]
