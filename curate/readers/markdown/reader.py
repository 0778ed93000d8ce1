"""Reads the cards of a Markdown file first, and the sections around them after."""

import re

from msgspec.structs import replace

from curate.model.entry import Entry
from curate.model.passage import Passage
from curate.readers.markdown import canonical, cards, decks
from curate.readers.markdown.front_matter import front_matter
from curate.readers.markdown.sections import sections
from curate.readers.source import Reading, Source

_CANONICAL = re.compile(r"--- *\nentries:")


def read(source: Source) -> Reading:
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
    found = sections(markdown.text, 0, Passage(source.name, ((0, 0),)), {}, [])
    return [replace(entry, term=entry.term.within(markdown), body=entry.body.within(markdown)) for entry in found]
