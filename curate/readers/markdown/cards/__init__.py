"""A recogniser for each app's cards. Each looks at the page's masked text and its blocks, and yields cards."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate

from curate.readers.markdown.cards import (
    glossary,
    labelled,
    listed,
    obsidian_to_anki,
    one_line,
    ruled,
    spaced_repetition,
    tagged,
)
from curate.readers.markdown.cards.card import Card, is_blank, span_of
from curate.readers.markdown.page import Page
from curate.readers.names import typed

Recogniser = Callable[[Page], Iterable[Card]]


def declared(page: Page) -> Iterator[Card]:
    """By the config's `card-patterns`."""
    for pattern in page.source.conventions.patterns:
        for found in re.finditer(pattern, page.masked, re.MULTILINE):
            spans = {name: span_of(found, name) for name in found.groupdict()}
            front, back = spans.pop("front"), [spans.pop("back")] if "back" in spans else []
            fields = {name: typed(page.text[slice(*span)].strip()) for name, span in spans.items()}
            yield from [] if is_blank(page, front) else [Card(span_of(found), [front], back, fields)]


# Where two claim the same text, the earlier has it.
MARKED: tuple[Recogniser, ...] = (
    declared,
    obsidian_to_anki.find,
    labelled.by_headings,
    ruled.deck,
    tagged.find,
    spaced_repetition.around_marks,
    spaced_repetition.callouts,
    labelled.in_details,
    labelled.by_labels,
    glossary.directives,
    glossary.tables,
    one_line.find,
    glossary.definition_lists,
    spaced_repetition.highlights,
)
# Shapes that are taken for cards only on a page that marks none. The first that finds any is the page's.
UNMARKED: tuple[Recogniser, ...] = (tagged.own_tag, ruled.single, listed.find, one_line.repeated)


def markdown(page: Page) -> list[Card]:
    inferred = ([card._replace(is_marked=False) for card in each(page)] for each in UNMARKED)
    found = apart(page, MARKED) or next(filter(None, inferred), [])
    return apart(page, [lambda _: found, ruled.clozes])


def apart(page: Page, recognisers: Sequence[Recogniser]) -> list[Card]:
    """The cards in page order, with no overlaps: the earlier recogniser wins.

    Only a card that `holds_cards` may have others of its recogniser inside it.
    """
    kept: list[Card] = []
    for recognise in recognisers:
        taken = list(kept)
        ends = list(accumulate((card.span.end for card in taken), max))
        last = None
        for card in sorted(recognise(page), key=lambda card: card.span.start):
            before = bisect_left(taken, card.span.end, key=lambda each: each.span.start)
            is_free = not before or ends[before - 1] <= card.span.start
            if is_free and (last is None or last.holds_cards or last.span.end <= card.span.start):
                kept.append(last := card)
        kept.sort(key=lambda card: card.span.start)
    return kept
