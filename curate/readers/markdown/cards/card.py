"""A card as a recogniser finds it, and the entry that it gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec.structs import replace

from curate.model.entry import Entry, Kind
from curate.model.passage import Change, Passage, Span
from curate.readers.markdown.page import Page
from curate.readers.markup import title
from curate.readers.records import with_clozes

_NUMBER = re.compile(r"c?(\d+)[:|]+")


class Card(NamedTuple):
    """`span` is all that it takes from the page, with its markers. `rewrites` put its blanks into Anki's syntax.

    It `holds_cards` when others may stand inside its span.
    """

    span: Span
    front: Sequence[Span]
    back: Sequence[Span] = ()
    fields: Mapping[str, Any] = MappingProxyType({})
    rewrites: Sequence[Change] = ()
    kind: Kind = "card"
    holds_cards: bool = False

    def entry(self, page: Page) -> Entry:
        front, back = page.side(self.front, self.rewrites), page.side(self.back)
        term = title(front.text)
        body = back.text if back.text.text else Passage("", ((0, term.span().end),))
        found = with_clozes(term, body, page.names.fields(front.fields | back.fields | dict(self.fields)))
        if found.kind == "cloze":
            # An app with its own syntax takes care of braces when it writes Anki's.
            return replace(found, early_ends=()) if self.rewrites else found
        return replace(found, kind=self.kind, has_children=self.holds_cards)


def blanks(pattern: re.Pattern[str], page: Page, span: Span) -> list[Change]:
    """Rewrites each match as a cloze. Its first group is the hidden text, which may open with its number."""

    def changes() -> Iterator[Change]:
        for count, found in enumerate(pattern.finditer(page.masked, *span), 1):
            number = _NUMBER.match(found[1])
            yield (
                found.start(),
                found.start(1) + (number.end() if number else 0),
                f"{{{{c{number[1] if number else count}::",
            )
            yield found.end(1), found.end(), "}}"

    return list(changes())


def span_of(found: re.Match[str], group: int | str = 0) -> Span:
    """Empty, at the match's end, for a group that took no part."""
    return Span(*found.span(group)) if found[group] is not None else Span(found.end(), found.end())


def is_blank(page: Page, *spans: Span) -> bool:
    return not any(page.masked[slice(*span)].strip(" \t\n\x02") for span in spans)
