"""A card on one line: `front::back` in Obsidian, `front >> back` in RemNote, or any separator that a file repeats."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from curate.model.entry import Direction
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.markdown.cards.card import Card, is_blank
from curate.readers.markdown.cards.glossary import has_table
from curate.readers.markdown.page import Page
from curate.text.terms import is_generic

_MARKERS = r":(?<!::)(?::?@::?|::?)(?!:)|;;;?|>(?<=\s>)>>?(?=\s|$)|<(?<=\s<)[<>](?=\s|$)"
# These are punctuation too, so nearly every line must have one. The first character comes first, which is quick to
# look for, and each choice then looks back at it.
_PUNCTUATION = lazy(
    r"[→↔←⇒<=~–—|:\t-](?:(?<=[→↔←⇒])|(?<=\S\t)|(?<=[\w)?]:)(?=\s)"
    r"|(?:(?<=\s<)[-=~]+>|(?<=\s[-=~])[-=~]*>|(?<=\s[-–—|~])|(?<=\s=)=|(?<=\s-)-)(?=\s))"
)
_ENDS_TEXT = lazy(r"[\w.?)]")
_LEAD = lazy(r"[ \t>]*(?:[-*+] +|\d+[.)] +)?(?:#[^\W\d]\S* +)*")
_NO_FRONT = lazy(r"#|\.\.|\||TARGET DECK|FILE TAGS|.*(?:\{\{c\d|\[[^\]]*$|\([^)]*$)")
_OPEN_HIGHLIGHT = lazy(r"(?<![\w=])==[^\s=][^=]*$")
_KEY = lazy(r"[a-z][\w.-]*")
_PROPERTY = lazy(f"{_KEY.pattern}:: ")
_SCHEDULE = lazy(r"\n?[ \t>]*(?:\[!sr\|[^\n]*\n> *)?<!--(?:SR|ID):[^\n]*?-->|\n\^[\w-]+ *$", re.MULTILINE)
_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys((":::", ";;;", "::@::", "<>", "↔", "<->"), "both"),
    **dict.fromkeys(("<<", "←"), "backward"),
}
_LONGEST_TERM, _MOST_PROPERTIES = 60, 10
_SAMPLE = 3000


class _Line(Struct, frozen=True):
    card: Card
    separator: str
    front: str


def find(page: Page) -> Iterator[Card]:
    own = page.source.conventions.separators
    marked = list(_lines(page, re.compile("|".join([*map(re.escape, own), _MARKERS]))))
    if page.is_deck or own:
        return (line.card for line in marked if page.is_deck or line.separator in own or _is_sure(line))
    # With no spaces, `::` joins names in code. After one lower-case word it gives a property.
    likely = [line for line in marked if not _PROPERTY.match(page.masked, line.card.front[0].start)]
    # Dataview needs no space, and a page that has properties in its front matter may give a few more so.
    if (
        page.fields
        and len(likely) <= _MOST_PROPERTIES
        and all(line.separator == "::" and _KEY.fullmatch(line.front) for line in likely)
    ):
        return iter(())
    is_spaced = any(" " in page.masked[slice(*line.card.span)].strip() for line in likely)
    if len(likely) > 1 and len(likely) > (page.masked.count("\n") / 4 if is_spaced else 0.8 * len(page.lines)):
        return (line.card for line in (marked if len(likely) * 2 >= len(marked) else likely))
    return (line.card for line in likely if _is_sure(line))


def repeated(page: Page) -> Iterator[Card]:
    """A list of terms, each with the same punctuation before its answer."""
    sample = page.masked[page.start : page.start + _SAMPLE]
    endings = "".join(line.rstrip(" ")[-1:] for line in sample.split("\n")[:-1])
    if 2 * len(_PUNCTUATION.findall(sample)) < len(_ENDS_TEXT.findall(endings)):
        return
    by_separator: dict[str, list[_Line]] = defaultdict(list)
    for line in _lines(page, _PUNCTUATION):
        is_term = len(line.front) < _LONGEST_TERM and line.front[0] not in "*_[!<" and not is_generic(line.front)
        by_separator[line.separator] += [line] if is_term or line.front.endswith("?") else []
    if has_table(page):
        by_separator.pop("|", None)
    best = max(by_separator.values(), key=len, default=[])
    if len({line.front for line in best}) > max(3, 0.7 * len(page.lines)):
        yield from (line.card._replace(kind="definition") for line in best if not is_blank(page, *line.card.back))


def _is_sure(line: _Line) -> bool:
    return (
        "@" in line.separator
        or line.separator == ";;"
        or (line.separator[0] == ":" and " " in line.front and line.front[-1] in "?？.")
    )


def _lines(page: Page, separator: re.Pattern[str]) -> Iterator[_Line]:
    done, items = 0, None
    for mark in separator.finditer(page.masked):
        if mark.start() < done:
            continue
        start = page.masked.rfind("\n", 0, mark.start()) + 1
        lead = _LEAD.match(page.masked, start)
        front = Span(lead.end() if lead else start, mark.start())
        written = page.masked[slice(*front)].strip()
        if not written:
            continue
        done = page.line_end(mark.end())
        if _NO_FRONT.match(written) or page.names.label(written) or written.startswith(("card-", "collapsed")):
            continue
        # Inside a highlight, it parts a blank from its number or its hint.
        if mark[0] == ";;" and _OPEN_HIGHLIGHT.search(written) and "==" in page.masked[mark.end() : done]:
            continue
        back = Span(mark.end(), done)
        items = items or {block.start: block for block in page.blocks if block.kind == "item"}
        direction = _DIRECTIONS.get(mark[0], "forward")
        if is_blank(page, back) and start in items:
            back = Span(mark.end(), items[start].end)
            # In RemNote the third sign only says that the answer is below.
            direction = "forward" if mark[0] == ";;;" else direction
        if schedule := _SCHEDULE.match(page.text, back.end):
            back = Span(back.start, schedule.end())
        done = back.end
        yield _Line(Card(Span(start, done), [front], [back], direction=direction), mark[0], written)
