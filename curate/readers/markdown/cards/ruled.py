"""Files in which `---` parts cards or their sides: Mochi's decks, and Yanki's one card to a file."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.markdown.cards.card import Card, blanks, is_blank, span_of
from curate.readers.markdown.page import Page
from curate.text.terms import is_question

_RULE = lazy(r"(?m)---(?<=^---)-* *$")
_CARD_ID = lazy(r"\s*(?:\w+:[^\n]*\n)*card_id:")
_HEADING = lazy(r"(?m)^(#{1,6}) +(?=\S)")
_DIVIDER = lazy(r"(?m)^([.%=~+?/@&][.%=~+?/@& ]{0,8}?) *$")
_MOCHI_BLANK = lazy(r"\{\{(?!c\d|cloze )(?:(?P<number>\d+)::)?(?P<answer>(?:[^{}]|\{[^{}]*\})+)\}\}")
_STRUCK = lazy(r"~~(?:(?P<number>\d{1,2}) )?(?P<answer>[^~\n]+?)(?: _(?P<hint>[^_~\n]+)_)?~~")
_TWO_RULES = lazy(r"-{3,}\s+-{3,}")
_LONGEST_FRONT = 600


def deck(page: Page) -> Iterator[Card]:
    parts = _parts(page)
    if len(parts) < 2 and "card_id" not in page.fields:
        return iter(())
    texts = [page.masked[slice(*part)].strip() for part in parts]
    if "card_id" in page.fields or any(map(_CARD_ID.match, texts)):
        return _with_ids(page, parts)
    dividers = Counter(mark for text in texts for mark in set(_DIVIDER.findall(text)))
    for mark, count in dividers.most_common(1):
        if count > max(1, 0.6 * len(parts)) and len(_DIVIDER.findall(page.masked)) < 1.3 * len(parts):
            return _divided(page, parts, mark)
    is_plain = len(parts) > 2 and not _HEADING.search(page.masked) and not re.search(r"(?m)^\W*Q:|::", page.masked)
    asked = [is_question(text.partition("\n")[0]) for text in texts] if is_plain else []
    if sum(asked[::2]) > max(1, 0.6 * len(asked[::2])) and not any(asked[1::2]) and "\n\n" not in "".join(texts[::2]):
        return (_card(page, parts[at : at + 2]) for at in range(0, len(parts), 2))
    if sum(asked) > 0.6 * len(asked):
        return (_card(page, _first_line_apart(page, part)) for part in parts)
    return iter(())


def _parts(page: Page) -> list[Span]:
    rules = [(page.start, page.start), *(rule.span() for rule in _RULE.finditer(page.masked)), (len(page.text), 0)]
    return [part for above, below in pairwise(rules) if not is_blank(page, part := Span(above[1], below[0]))]


def _card(page: Page, sides: list[Span], fields: dict[str, str] | None = None) -> Card:
    front, *back = sides
    rewrites = [] if back and not is_blank(page, *back) else blanks(_MOCHI_BLANK, page, front)
    heading = _HEADING.search(page.masked, *front)
    opening = heading.end() if heading and is_blank(page, Span(front.start, heading.start())) else front.start
    return Card(Span(front.start, sides[-1].end), [Span(opening, front.end)], back, fields or {}, rewrites)


def _first_line_apart(page: Page, part: Span) -> list[Span]:
    end = page.line_end(part.end - len(page.masked[slice(*part)].lstrip()))
    return [Span(part.start, end), Span(end, part.end)]


def _with_ids(page: Page, parts: list[Span]) -> Iterator[Card]:
    """Cards that each follow a block with a `card_id`. The first such block may be the page's front matter."""
    parts = [Span(0, page.start), *parts] if "card_id" in page.fields else parts
    starts = [at for at, part in enumerate(parts) if re.search(r"(?m)^card_id:", page.text[slice(*part)])]
    for first, last in pairwise([*starts, len(parts)]):
        if (
            data := dict(re.findall(r"(?m)^(\w+): *([^\n]*?) *$", page.text[slice(*parts[first])]))
            if last > first + 1
            else {}
        ):
            card = _card(page, parts[first + 1 : last], data)
            yield card._replace(span=Span(parts[first].start, card.span.end))


def _divided(page: Page, parts: list[Span], mark: str) -> Iterator[Card]:
    for part in parts:
        if divider := next((each for each in _DIVIDER.finditer(page.masked, *part) if each[1] == mark), None):
            yield _card(page, [Span(part.start, divider.start()), Span(divider.end(), part.end)])


def single(page: Page) -> Iterator[Card]:
    """A short front above the first rule, or a lone paragraph with words struck out."""
    front, *back = _parts(page) or [Span(0, 0)]
    if front.end - front.start > 2 * _LONGEST_FRONT:
        return
    side, is_ruled = page.side([front]).text, front.end < len(page.text)
    written = page.masked[slice(*front)].strip() if 0 < len(side.text) < _LONGEST_FRONT else ""
    whole, rest = Span(page.start, len(page.text)), [Span(back[0].start, len(page.text))] if back else []
    levels = [block.level for block in page.blocks if block.level and (block.start >= front.end or "#" in written[:1])]
    if written and not levels and "\n\n" not in written and (rewrites := blanks(_STRUCK, page, front)):
        yield Card(whole, [front], rest, rewrites=rewrites)
    elif written and is_ruled and _is_front(page, written, levels):
        card = _card(page, [front, *rest])._replace(span=whole)
        if back and _TWO_RULES.match(page.masked, front.end):
            extra = [Span(back[1].start, len(page.text))] if back[1:] else []
            card = card._replace(direction="both", faces=[*card.front, back[0], *extra])
        yield card


def _is_front(page: Page, written: str, levels: list[int]) -> bool:
    if not written.startswith("#"):
        is_name = len(written.split()) < 9 and not re.search(r"\n|[:\[#]|[.!]$", written)
        asks = "?" in written or is_question(written) or "{{c" in written
        return (
            (asks or (is_name and page.blocks[0].kind != "heading"))
            and not _HEADING.search(written)
            and min(levels, default=9) > 2
        )
    # A page has a top-level title, and a deck has a rule under each of its headings.
    ruled = re.findall(r"(?m)^#+ [^\n]+\n\s*^-{3,} *$", page.masked)
    return "\n" not in written and bool(levels) and 2 < levels[0] == min(levels) and len(ruled) == 1


def clozes(page: Page) -> Iterator[Card]:
    """Anki's or Logseq's own syntax, in a block that nothing else marks as a card."""
    for block in page.blocks if "{{c" in page.masked else ():
        if found := re.compile(r"\{\{(?:c\d+::|cloze )").search(page.masked, *block.head):
            end = block.end if block.kind == "heading" else block.head.end
            yield Card(Span(block.start, end), [block.head], [Span(max(block.head.end, span_of(found).end), end)])
