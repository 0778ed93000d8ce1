"""Obsidian_to_Anki: a note type and named fields between two markers, which are a setting."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from curate.model.entry import SyntaxSlip
from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.markdown.cards.card import Card, blanks, is_blank, span_of
from curate.readers.markdown.cards.spaced_repetition import HIGHLIGHT
from curate.readers.markdown.page import Page
from curate.readers.records import direction

_START = r"[ \t]*[%<#@]*(?:[A-Z]+[_ -])?(?:START|BEGIN|ANKI)(?:[_ -]?[A-Z]+)?[%>]* *"
_END = r"[ \t]*[%<#@/]*(?:[A-Z]+[_ -])?END(?:[_ -]?[A-Z]+)?[%>]* *"
_TYPE = r"[^\W\d](?:[\w ()+'-]{0,40}|[^\n:?]*(?i:cloze|basic)[^\n:?]{0,20})"
_FIELDS = rf"(?:(?!{_START}$)[^\n]*\n){{1,500}}?"
_BLOCK = lazy(rf"(?m)^{_START}\n(?:\s*(?P<type>{_TYPE}) *\n(?!Back:|{_END}$))?(?P<fields>{_FIELDS}){_END}$")
_UNENDED = lazy(
    rf"(?m)^START *\n(?P<type>(?:Basic|Cloze)[^\n]*)\n"
    rf"(?P<fields>(?:(?!{_START}$|{_END}$|#)[^\n]*(?:\n|\Z))++)(?!{_END}$)"
)
_INLINE = lazy(r"\bSTARTI +\[(?P<type>[^\]\n]+)\](?P<fields>[^\n]*?)\bENDI\b")
_LABEL = lazy(r"(?m)^[ \t]*([A-Z][\w ()-]{0,24}):(?!:)")
_INLINE_LABEL = lazy(r"(?<= )(Back Extra|[A-Z]\w{1,20}):(?= )")
_CURLY = lazy(r"(?P<anki>)(?<!\{)\{(?!\{)(?:c?(?P<number>\d+)[:|]+)?(?P<answer>(?:[^{}]|\{[^{}]*\})+)\}")


def find(page: Page) -> Iterator[Card]:
    kinds = ((_BLOCK, _LABEL), (_INLINE, _INLINE_LABEL)) if "END" in page.masked else ()
    notes = [
        (note, list(label.finditer(page.masked, *note.span("fields"))))
        for kind, label in kinds
        for note in kind.finditer(page.masked)
    ]
    for note in _UNENDED.finditer(page.masked) if "START" in page.masked else ():
        if not _BLOCK.match(page.masked, note.start()):
            notes.append((note, list(_LABEL.finditer(page.masked, *note.span("fields")))))
            marker = Span(note.start(), note.start() + len("START"))
            page.slips.append(
                SyntaxSlip(marker, "this card has no `END`, so Anki will not get it", "add a line of END")
            )
    uses = Counter(name for _, found in notes for name in {label[1] for label in found})
    for note, found in notes:
        # The note type's fields are known only to Anki. Here a name is one if it is usual, or all notes have it.
        named = [each for each in found if page.names.label(each[1]) or uses[each[1]] > max(1, 0.9 * len(notes))]
        named += [each for each in found if each[1] == "Add Reverse"]
        sides = [each for each in found if page.names.side(each[1])]
        pair = page.names.sides(("front", *(each[1] for each in sides)))
        is_front = (each for each in sides if is_blank(page, Span(note.start("fields"), each.start())))
        back = [sides[pair[1] - 1]] if pair else found[-1:] if len(found) < 3 and not named else []
        yield _card(page, note, sorted({*named, *back, *is_front}, key=re.Match.start))


def _card(page: Page, note: re.Match[str], labels: list[re.Match[str]]) -> Card:
    start, end = note.span("fields")
    edges = [("", start, start), *((label[1], *label.span()) for label in labels), ("", end, end)]
    parts = [(name, Span(first, last)) for (name, _, first), (_, last, _) in pairwise(edges)]
    data = [(name, span) for name, span in parts if page.names.label(name) or name == "Add Reverse"]
    texts = [part for part in parts if part not in data and (part[0] or not is_blank(page, part[1]))]
    (_, front), *rest = texts or parts
    answers = [part for part in rest if page.names.side(part[0]) == "definition" and not is_blank(page, part[1])]
    answer = (answers or [part for part in rest if not is_blank(page, part[1])] or rest)[:1]
    fields: dict[str, object] = {}
    for name, span in (part for part in (*data, *rest) if part not in answer):
        value, inside, _ = page.side([span])
        fields |= {page.names.label(name) or name: value.text, **inside}
    is_cloze = "cloze" in (note["type"] or "").lower() and "{{c" not in page.masked[slice(*front)]
    rewrites = (blanks(_CURLY, page, front) or blanks(HIGHLIGHT, page, front)) if is_cloze else []
    way = direction(fields, note["type"] or "")
    return Card(span_of(note), [front], [span for _, span in answer], fields, rewrites, direction=way)
