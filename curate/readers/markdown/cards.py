"""Cards that stand among other Markdown, in the syntax of a flashcard tool or in a table."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from curate.model.entry import Entry
from curate.model.passage import Passage, Span
from curate.readers.markup import prose, title
from curate.readers.records import entry_fields, sides, with_clozes
from curate.readers.regions import labelled
from curate.readers.source import Source

_PARAGRAPH = re.compile(r"(?m)(?:^(?!#+ |#flash|[ \t]*$)[^\n]+\n?)++")
_FENCE = re.compile(r"(?ms)^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)")
_ANKI_BLOCK = re.compile(
    r"(?m)^(?:START|%%ANKI) *\n[^\n]*\n(?:(?:Front|Text): ?)?(?P<front>(?s:.){0,5000}?)"
    r"(?:\n(?:Back|Back Extra|Extra): ?(?P<back>(?s:.){0,20000}?))?"
    r"(?:\nTags: ?(?P<tags>[^\n]*))?(?:\n<!--ID: \d+--> *)?\nEND(?:%%)? *$"
)
_FRONT_AND_BACK = re.compile(
    r"(?im)^(?P<level>#{1,6}) +Front *\n(?P<front>(?:(?!#+ )[^\n]*\n){1,100}+)"
    r"(?P=level) +Back *(?P<back>(?:\n(?!#{1,6} |--- *$)[^\n]*)*+)"
)
_LOGSEQ = re.compile(
    r"(?m)^(?P<indent>[ \t]*)- (?P<front>[^\n]*?) *(?:#card|\[\[card\]\])(?![\w/-])[^\n]*"
    r"(?P<back>(?:\n(?P=indent)[ \t]+[^\n]*)*+)"
)
_QUESTION_MARK = re.compile(r"(?m)^\?\?? *$")
_SUMMARY = re.compile(
    r"<details[^<>]*>\s*<summary>(?P<front>(?:(?!</summary>)(?s:.)){1,500}\?(?:</\w+>|\W)*?)</summary>"
    r"(?P<back>(?s:.){0,20000}?)</details>"
)
_TABLE = re.compile(r"(?m)^([^\n|]*\|[^\n]*)\n[ :|-]*-\s*\|[ :|-]*((?:\n[^\n|]*\|[^\n]*)++)")
_CELL = re.compile(r"(?:\\\||\$[^$\n]{1,200}\$|`[^`\n]*`|\[\[[^\]\n]*\]\]|[^|\n])+|(?<=\|)(?=\|)")
_SEPARATOR = r"(?<!:)(?::{1,2}@:{1,2}|:{2,3})(?!:)"
_IS_DECK = re.compile(r"#flashcards?\b|<!--SR:")
_BULLET = re.compile(r"[ \t>]*(?:[-*+] |\d+\. )?")


class Card(NamedTuple):
    span: Span
    entry: Entry


def find(source: Source, start: int, is_deck: bool) -> list[Card]:
    """In order, and with none inside another or inside code. `is_deck`: the file says that it holds flashcards."""
    text = source.text
    found = [
        *_matches(_ANKI_BLOCK, text, "\nEND"),
        *_matches(_FRONT_AND_BACK, text, "# Back"),
        *_matches(_LOGSEQ, text, "card"),
        *_matches(_SUMMARY, text, "<summary>"),
        *_around_question_marks(text),
        *_table_rows(text),
        *_single_lines(source, is_deck or bool(_IS_DECK.search(text))),
    ]
    fences = [fence.span() for fence in _FENCE.finditer(text)] if found else []
    kept: list[Card] = []
    for card in sorted(found, key=lambda card: (card.span.start, -card.span.end)):
        before = bisect_right(fences, (card.span.start, len(text)))
        if card.span.start >= max(start, kept[-1].span.end if kept else 0, fences[before - 1][1] if before else 0):
            kept.append(card)
    return kept


def _card(text: str, whole: Span, front: Span, back: Span, data: dict[str, str] | None = None) -> Card:
    term, body = title(Passage.of(text, *front)), prose(Passage.of(text, *back))
    return Card(whole, with_clozes(term, body, entry_fields(data or {})))


def _matches(pattern: re.Pattern[str], text: str, sign: str) -> Iterator[Card]:
    for match in pattern.finditer(text) if sign in text else ():
        # In `` `#card` `` the tag is only quoted.
        if match["front"].count("`") % 2 == 0 and match["front"].strip():
            back = Span(*match.span("back")) if match["back"] else Span(match.end("front"), match.end("front"))
            yield _card(
                text,
                Span(*match.span()),
                Span(*match.span("front")),
                back,
                {"tags": match.groupdict().get("tags") or ""},
            )


def _around_question_marks(text: str) -> Iterator[Card]:
    """A lone `?` parts the lines above it from those below."""
    for paragraph in _PARAGRAPH.finditer(text) if _QUESTION_MARK.search(text) else ():
        mark = _QUESTION_MARK.search(text, *paragraph.span())
        if mark and mark.start() > paragraph.start() and not re.match(r"\W*[QA]:", paragraph[0]):
            start, end = paragraph.span()
            yield _card(text, Span(start, end), Span(start, mark.start()), Span(mark.end(), end))


def _table_rows(text: str) -> Iterator[Card]:
    """Most tables are data; only one that is headed like a glossary holds entries."""
    for table in _TABLE.finditer(text) if re.search(r"-\s*\||\|\s*:?-", text) else ():
        names = tuple(cell.strip(" *_") for cell in _CELL.findall(table[1].strip()))
        if found := sides(names):
            for number, row in enumerate(re.compile(r"[^\n]*\|").finditer(text, *table.span(2))):
                end = text.find("\n", row.end())
                end = end if end >= 0 else len(text)
                indent = len(row[0]) - len(row[0].lstrip())
                cells = [Span(*cell.span()) for cell in _CELL.finditer(text, row.start() + indent, end)] + [
                    Span(end, end)
                ] * len(names)
                data = {
                    name: text[slice(*cell)].strip()
                    for at, (name, cell) in enumerate(zip(names, cells, strict=False))
                    if name and at not in found
                }
                yield _card(
                    text, Span(row.start() if number else table.start(), end), cells[found[0]], cells[found[1]], data
                )


def _single_lines(source: Source, is_deck: bool) -> Iterator[Card]:
    """`::` is mostly not a card, so the file must say that it is a deck or have several such lines."""
    text = source.text
    separator = re.compile("|".join([*map(re.escape, source.conventions.separators), _SEPARATOR]))
    found, done = [], 0
    for mark in separator.finditer(text) if "::" in text or ":@:" in text or source.conventions.separators else ():
        if mark.start() < done:
            continue
        start, done = text.rfind("\n", 0, mark.start()) + 1, text.find("\n", mark.end()) % (len(text) + 1)
        line = labelled(Passage.of(text, start, done)).masked(fill="x")
        bullet, outside = _BULLET.match(line), separator.search(line)
        front = line[bullet.end() : outside.start()] if bullet and outside else ""
        is_property = (
            re.fullmatch(r"[\[(]?[\w.-]+", front)
            and outside
            and outside[0] == "::"
            and line[outside.end() : outside.end() + 1] in " "
            and front[0].islower()
        )
        if (
            bullet
            and outside
            and front.strip()
            and not is_property
            and "{{c" not in front
            and not front.startswith(("#", "..", "|", "TARGET DECK"))
        ):
            is_sure = outside[0] not in ("::", ":::") or (" " in front.strip() and not front[-1].isalnum())
            sides_at = Span(start + bullet.end(), start + outside.start()), Span(start + outside.end(), done)
            found.append((is_sure, " " in line[bullet.end() :].strip(), _card(text, Span(start, done), *sides_at)))
    paragraphs = text.count("\n") + 1
    is_deck = (
        is_deck
        or bool(source.conventions.separators)
        or (len(found) > 1 and len(found) > paragraphs / 4 and any(spaced for _, spaced, _ in found))
    )
    return (card for is_sure, _, card in found if is_deck or is_sure)
