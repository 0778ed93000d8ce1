"""Obsidian's Spaced Repetition plugin: sides around a lone `?`, highlighted clozes and callouts."""

import re
from collections.abc import Iterator

from curate.model.entry import Direction
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.markdown.cards.card import Card, blanks, is_blank, span_of
from curate.readers.markdown.page import Page

# A bare number before a colon is a time or a ratio if a digit follows.
NUMBER = r"(?:c?(?P<number>\d{1,3})(?:;;|[:|]{2}|[:|](?!\d)))?"
HIGHLIGHT = lazy(
    rf"==(?=\S){NUMBER}(?P<answer>(?:[^=\n]|=(?!=))+?)(?:;;(?P<hint>[^=\n]*))?=="
    r"(?:\[\^(?P<number2>\d+)\]|\^\[(?P<hint2>[^\]\n]*)\])*"
)

_SEPARATOR = lazy(r"(?m)^([ \t>]*)\?\?? *$")
# Lines that are no part of a front: headings, rules, tags, another card and its schedule.
_NO_FRONT = lazy(r"[ \t>]*(?:$|#+ |\[![\w|-]+\][-+]? *$|[-_*+]{3,} *$|(?:#[^\s#]+ *)+$|\x02+ *$|.*\w:{2,3}[^:])")
_GAP = lazy(r"\n[ \t>]*(?:\n|\Z)|\Z")
_END = lazy(r"(?m)^\+\+\+ *$|<!--SR:[^\n]*")
_HEADING = lazy(r"(?m)^#+ ")
_ABOVE = lazy(r"#+ +([^\n]+)\n$")
_CALLOUT = lazy(r"> ?\[!(?P<type>[\w-]+)\](?P<fold>[-+])? *(?P<front>[^\n]+)(?P<back>(?s:.*))")
_ASKING = ("question", "faq", "help", "card", "flashcard", "q")


def around_marks(page: Page) -> Iterator[Card]:
    marks = list(_SEPARATOR.finditer(page.masked)) if re.search(r"(?m)\? *$", page.masked) else []
    starts = [_front_start(page.masked, mark.start()) for mark in marks]
    for mark, start, following in zip(marks, starts, [*starts[1:], len(page.masked)], strict=False):
        direction: Direction = "both" if "??" in mark[0] else "forward"
        if start < mark.start() and not re.match(r"\W*[QA]:", page.masked[start : start + 9]):
            back, end = _back(page, mark.end(), max(following, mark.end()))
            sides = [unquoted(page, side) if ">" in mark[1] else [side] for side in (Span(start, mark.start()), back)]
            yield Card(Span(start, end), sides[0], sides[1], direction=direction)
        elif heading := _ABOVE.match(page.masked, page.masked.rfind("\n", 0, max(start - 1, 0)) + 1, start):
            back, end = _back(page, mark.end(), max(following, mark.end()))
            if not is_blank(page, back):
                yield Card(Span(heading.start(), end), [span_of(heading, 1)], [back], direction=direction)


def _front_start(masked: str, mark: int) -> int:
    """Where the front above a mark starts.

    With no blank line since the last mark, it is one line, and the rest is the last card's back.
    """
    start = mark
    while start > 0:
        above = masked.rfind("\n", 0, start - 1) + 1
        if _SEPARATOR.match(masked, above):
            return max(start, masked.rfind("\n", 0, mark - 1) + 1) if start < mark else start
        if _NO_FRONT.match(masked[above : start - 1]):
            break
        start = above
    return start


def _back(page: Page, start: int, limit: int) -> tuple[Span, int]:
    """The back, and where the card ends: at a blank line, unless an end marker or a schedule shows that it goes on."""
    heading = _HEADING.search(page.masked, start, limit)
    limit = heading.start() if heading else limit
    marker = _END.search(page.text, start, limit)
    if marker and not re.search(r"\n\s*\n.*(?:::|==)", page.masked[start : marker.start()], re.DOTALL):
        return Span(start, marker.start() if marker[0][0] == "+" else marker.end()), marker.end()
    opening = start + len(page.masked[start:limit]) - len(page.masked[start:limit].lstrip())
    gap = _GAP.search(page.masked, opening, limit)
    end = gap.start() if gap and opening < limit else start
    return Span(start, end), end


def unquoted(page: Page, span: Span) -> list[Span]:
    """The lines of a quotation, without their marks."""
    return [span_of(line, 1) for line in re.compile(r"(?m)(?:^[ \t]*> ?|(?<=.))([^\n]*)").finditer(page.masked, *span)]


def callouts(page: Page) -> Iterator[Card]:
    """Cards from question callouts. Outside a deck, one must be of a card type or have a folded answer."""
    for block in (block for block in page.blocks if block.kind == "quote"):
        found = _CALLOUT.match(page.masked, *block.head)
        if found and found["type"].lower() in _ASKING and not _SEPARATOR.search(page.masked, *block.head):
            back = unquoted(page, span_of(found, "back"))
            if page.is_deck or "card" in found["type"].lower() or (found["fold"] == "-" and not is_blank(page, *back)):
                yield Card(Span(block.start, block.end), [span_of(found, "front")], back)


def highlights(page: Page) -> Iterator[Card]:
    """A cloze for each run of lines that has a highlight, as the plugin makes them."""
    runs = re.finditer(r"(?m)(?:^(?!#+ |#flashcards\S* *$|[ \t]*$)[^\n]+\n?)++", page.masked)
    for run in runs if page.is_deck and "==" in page.masked else ():
        if rewrites := blanks(HIGHLIGHT, page, span_of(run)):
            yield Card(span_of(run), [span_of(run)], rewrites=rewrites)
