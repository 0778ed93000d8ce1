"""A card as a recogniser finds it, and the entry that it gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec.structs import replace

from curate.model.entry import Direction, Entry, Kind
from curate.model.passage import Change, Passage, Span
from curate.model.patterns import lazy
from curate.readers.markdown.page import Page, written
from curate.readers.markup import title
from curate.readers.records import with_clozes

_COLON = lazy(r"(?<=:):")


class Card(NamedTuple):
    """`span` is all that it takes from the page, with its markers. `rewrites` put its blanks into Anki's syntax.

    It `holds_cards` when others may stand inside its span. `faces` are its front, back and extra, where its app shows
    it otherwise than as the term and the answer that are checked.
    """

    span: Span
    front: Sequence[Span]
    back: Sequence[Span] = ()
    fields: Mapping[str, Any] = MappingProxyType({})
    rewrites: Sequence[Change] = ()
    kind: Kind = "card"
    holds_cards: bool = False
    direction: Direction = "forward"
    faces: Sequence[Span] = ()
    is_marked: bool = True

    def entry(self, page: Page) -> Entry:
        front, back = page.side(self.front, self.rewrites), page.side(self.back)
        term = title(front.text)
        # An answer that is missing stands where it is due.
        body = (
            back.text if back.text.text else Passage("", ((0, self.back[0].start if self.back else term.span().end),))
        )
        found = with_clozes(term, body, page.names.fields(front.fields | back.fields | dict(self.fields)))
        faces = [page.side([span]).written for span in self.faces] or [front.written, back.written]
        found = replace(found, written=written(found, *faces), is_marked=self.is_marked)
        if found.kind == "cloze":
            # An app with its own syntax takes care of braces when it writes Anki's.
            return replace(found, early_ends=()) if self.rewrites else found
        return replace(found, kind=self.kind, has_children=self.holds_cards, direction=self.direction)


def blanks(pattern: re.Pattern[str], page: Page, span: Span) -> list[Change]:
    """Rewrites each match as a cloze, from its groups `answer`, `hint` and `number` (or `from_zero`).

    A name may end in 2, for a second way of writing it. A pattern has the group `anki` if its app hands the
    answer to Anki, where `::` starts a hint.
    """

    def changes() -> Iterator[Change]:
        for count, found in enumerate(pattern.finditer(page.masked, *span), 1):
            said = {
                name.rstrip("2"): page.text[slice(*found.span(name))]
                for name, value in found.groupdict().items()
                if value
            }
            number = int(said["from_zero"]) + 1 if "from_zero" in said else said.get("number", count)
            start, end = found.span("answer")
            yield found.start(), start, f"{{{{c{number}::"
            if "anki" not in pattern.groupindex:
                yield from ((*colon.span(), "&#58;") for colon in _COLON.finditer(page.masked, start, end))
            yield end, found.end(), f"::{said['hint']}}}}}" if "hint" in said else "}}"

    return list(changes())


def span_of(found: re.Match[str], group: int | str = 0) -> Span:
    """Empty, at the match's end, for a group that took no part."""
    return Span(*found.span(group)) if found[group] is not None else Span(found.end(), found.end())


def is_blank(page: Page, *spans: Span) -> bool:
    return not any(page.masked[slice(*span)].strip(" \t\n\x02") for span in spans)
