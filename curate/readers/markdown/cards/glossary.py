"""Terms that a page marks as such: a table headed like a glossary, a definition list, MyST's `{glossary}`."""

import re
from collections.abc import Iterator

from curate.model.passage import Span
from curate.model.patterns import lazy
from curate.readers.indented import stacks
from curate.readers.markdown.cards.card import Card, span_of
from curate.readers.markdown.page import Page
from curate.readers.names import typed

_TABLE = lazy(r"(?m)^([^\n|]*\|[^\n]*)\n[ :|-]*-\s*\|[ :|-]*((?:\n[^\n|]*\|[^\n]*)++)")
_CELL = lazy(r"(?:\\\||\[\[[^\]\n]*\]\]|[^|\n])+|(?<=\|)(?=\|)")
_DEFINITIONS = lazy(
    r"(?m)(?:(?<=\n\n)|(?<=\n \n)|\A)(?P<terms>(?:[^\s:~#>|][^\n]{0,150}\n){1,5}?)(?: *\n)?"
    r"(?P<back> {0,3}[:~][ \t]+\S[^\n]*"
    r"(?:\n(?![^\s:~][^\n]*\n {0,3}[:~][ \t]|#+ )[^\n]*\S[^\n]*|(?:\n *$)+\n(?:[ \t]+\S|[:~][ \t])[^\n]*)*+)"
)
_NEXT_TERM = lazy(_DEFINITIONS.pattern.replace(r"(?:(?<=\n\n)|(?<=\n \n)|\A)", r"\n"))
_MARK = lazy(r"(?m)^ {0,3}[:~][ \t]+")


def has_table(page: Page) -> bool:
    return bool(re.search(r"-\s*\|", page.masked) and _TABLE.search(page.masked))


def tables(page: Page) -> Iterator[Card]:
    """A card for each row of a table whose header names a term and a definition. Other tables are data."""
    for table in _TABLE.finditer(page.masked) if has_table(page) else ():
        names = tuple(cell.partition(" / ")[0].strip(" *_") for cell in _CELL.findall(table[1].strip()))
        if found := page.names.sides(names):
            for number, row in enumerate(re.compile(r"\S[^\n]*").finditer(page.masked, *table.span(2))):
                cells = [span_of(cell) for cell in _CELL.finditer(page.masked, *row.span())]
                cells += [Span(row.end(), row.end())] * len(names)
                texts = ((name, page.text[slice(*cell)].strip()) for name, cell in zip(names, cells, strict=False))
                data = {name: typed(text) for at, (name, text) in enumerate(texts) if name and at not in found}
                span = Span(page.masked.rfind("\n", 0, row.start()) + 1 if number else table.start(), row.end())
                yield Card(span, [cells[found[0]]], [cells[found[1]]], data, kind="definition")


def definition_lists(page: Page) -> Iterator[Card]:
    at = 0 if re.search(r"\n {0,3}[:~][ \t]", page.masked) else len(page.masked)
    while found := _NEXT_TERM.match(page.masked, at) or _DEFINITIONS.search(page.masked, at):
        at = found.end()
        terms = [span_of(line) for line in re.compile(r"[^\n]+").finditer(page.masked, *found.span("terms"))]
        # After a table or a sentence, a line that starts with a colon is a caption in Pandoc, and no definition.
        if not any(page.masked[slice(*term)].rstrip().endswith((".", "|", "\x01")) for term in terms[:-1]):
            yield _definition(page, terms, span_of(found, "back"))


def directives(page: Page) -> Iterator[Card]:
    for each in page.enclosed if "{glossary}" in page.text else ():
        if each.kind == "fence" and "{glossary}" in page.text[slice(*each.span)]:
            yield from (_definition(page, terms, back) for terms, back in stacks(page.masked, each.inner))


def _definition(page: Page, terms: list[Span], back: Span) -> Card:
    marks = [span_of(mark) for mark in _MARK.finditer(page.masked, *back)]
    edges = [back.start, *(edge for mark in marks for edge in mark), back.end]
    senses = [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
    aliases = {"aliases": [page.side([term]).text.text for term in terms[1:]]}
    return Card(Span(terms[0].start, back.end), terms[:1], senses, aliases, kind="definition")
