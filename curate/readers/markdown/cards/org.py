"""Org's flashcards: anki-editor, org-drill and org-fc. By now tags and properties are lines of `name:: value`."""

from collections.abc import Iterator

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.markdown.blocks import Block
from curate.readers.markdown.cards.card import Card, blanks, is_blank
from curate.readers.markdown.page import Page
from curate.readers.records import direction

_MARKS = lazy(r"(?:\n[\w-]+:: [^\n]*)*")
_IS_CARD = lazy(r"(?m)^(?:(?P<anki>anki-note-type)::|tags::.* (?:(?P<drill>drill)|fc)\b)")
_FRONT = lazy(r"(?m)^anki-field-(?:front|text):: ([^\n]*)")
_DRILL_BLANK = lazy(r"(?<![!\[\\])\[(?P<answer>[^\[\]|]+)(?:\|\|(?P<hint>[^\[\]]*))?\](?![(\]])")
_FC_BLANK = lazy(r"\{\{(?P<answer>(?:[^{}]|\{[^{}]*\})+)\}(?:\{(?P<hint>[^{}]*)\})?(?:@(?P<from_zero>\d+))?\}")


def find(page: Page) -> Iterator[Card]:
    for block in (block for block in page.blocks if block.kind == "heading"):
        marks = _MARKS.match(page.masked, page.line_end(block.start))
        if marks and (app := _IS_CARD.search(page.masked, *marks.span())):
            yield _card(page, block, Span(*marks.span()), app.lastgroup or "fc")


def _card(page: Page, block: Block, marks: Span, app: str) -> Card:
    parts = [child for child in block.children if child.kind == "heading"]
    names = tuple(page.text[slice(*part.head)] for part in parts)
    texts = [Span(page.line_end(part.start), part.end) for part in parts]
    own = Span(marks.end, parts[0].start if parts else block.end)
    has_text = not is_blank(page, own)
    if given := _FRONT.search(page.masked, *marks):
        front, back = [Span(*given.span(1))], [own, *texts]
    elif found := page.names.sides(names):
        front, back = [texts[found[0]]], [texts[found[1]]]
    elif parts and app == "anki" and (page.names.side(names[0]) == "term" or (len(parts) > 1 and not has_text)):
        front, back = texts[:1], [own, *texts[1:2]]
    elif parts:
        # org-drill's heading only labels the item.
        front, back = [own] if has_text and app == "drill" else [block.head, own], texts
    else:
        front, back = [block.head], [own]
    pattern = {"drill": _DRILL_BLANK, "fc": _FC_BLANK}.get(app)
    rewrites = [change for span in (block.head, own) for change in blanks(pattern, page, span)] if pattern else []
    if not parts and (rewrites or "{{c" in page.masked[slice(*own)]):
        front, back = ([block.head, own] if app == "fc" else [own]), []
    said = page.side([marks]).fields
    tags = [tag for tag in said.get("tags", ()) if tag not in ("drill", "fc", "anki")]
    card = Card(Span(block.start, block.end), front, back, {"tags": tags}, rewrites)
    if said.get("drill-card-type") in ("twosided", "multisided") and len(texts) > 1:
        return card._replace(
            direction="both", faces=[*texts[:2], *([Span(parts[2].start, block.end)] if parts[2:] else [])]
        )
    switches = {name: page.masked[slice(*text)].strip() for name, text in zip(names, texts, strict=True)}
    way = direction(switches, str(said.get("anki-note-type", "")))
    return card._replace(direction="both" if said.get("fc-type") == "double" else way)
