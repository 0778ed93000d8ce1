"""Cards in rows: a term and its definition, separated by a tab."""

import re
from collections.abc import Iterator

from curate.model.entry import Entry
from curate.model.passage import Passage
from curate.readers.markup import field
from curate.text import lexicon


def read(text: str, name: str) -> list[Entry]:
    rows = [
        row for row in _rows(text, "\t") if any(cell.text.strip() for cell in row) and not row[0].text.startswith("#")
    ]
    if rows and rows[0][0].text.strip().lower() in lexicon.phrases("fields.term"):
        rows = rows[len(rows[0]) > 1 and rows[0][1].text.strip().lower() in lexicon.phrases("fields.definition") :]
    return [Entry(field(row[0]), field(row[1] if len(row) > 1 else row[0].cut(0, 0))) for row in rows]


def _rows(text: str, separator: str) -> Iterator[list[Passage]]:
    """The `csv` module gives no positions, so cells are matched here, by the same rules."""
    cell = re.compile(rf'(?:"((?:[^"]|"")*+)" *(?=[{separator}\n]|\Z)|([^{separator}\n]*))([{separator}\n]|\Z)')
    row: list[Passage] = []
    for match in cell.finditer(text):
        value = Passage.of(text, *match.span(2 if match[1] is None else 1))
        row.append(value.replaced((*quotes.span(), '"') for quotes in re.finditer('""', match[1] or "")))
        if match[3] != separator:
            yield row
            row = []
