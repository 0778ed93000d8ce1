"""Cards in rows: CSV, TSV, Anki and Quizlet exports, and `term; definition` lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from curate.model.entry import Entry
from curate.model.errors import NotNotes, ReadError
from curate.model.passage import Passage
from curate.readers import records, verbatim
from curate.readers.source import Reading, Source

SEPARATORS = {"tsv": "\t", "csv": ",", "semicolons": ";", "pipes": "|", "colons": ":", "spaces": " "}

_ANKI_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_ANKI_KEYS = (
    "separator|html|markup|tags|columns|notetype|deck|(?:notetype|deck|tags|guid) column|match scope|if matches"
)
_HEADER = re.compile(rf"(?:#({_ANKI_KEYS}):|\"?(sep)=)([^\n]*)\n?", re.IGNORECASE)
_PAIR = re.compile(r"(?m)^([^\n]+?)(?:; | [-–—] |;|$)([^\n]*)")
_NUMERIC = re.compile(r"[\s\d.,:/%$€+eE-]*|true|false|yes|no|na|null", re.IGNORECASE)
_SAMPLE = 200
_TITLE_ROWS = 6

Row = list[Passage]


def headers(text: str) -> tuple[dict[str, str], int]:
    """Anki's `#key:value` lines and Excel's `sep=`, and the offset after them."""
    found, at = {}, 0
    while match := _HEADER.match(text, at):
        found[(match[1] or "separator").lower()], at = match[3].rstrip(" ") or match[3][:1], match.end()
    return found, at


def guess(text: str, likeliest: str) -> tuple[str, float]:
    """The format whose separator gives the most rows the same width, and that share of the rows."""
    declared, start = headers(text)
    if "separator" in declared:
        written = declared["separator"].strip('"')
        separator = _ANKI_NAMES.get(written.strip("\t,;").lower(), written[:1])
        return next((name for name, each in SEPARATORS.items() if each == separator), likeliest), 1.0

    def fit(name: str) -> float:
        rows = list(islice(_rows(text, SEPARATORS[name], start), _SAMPLE))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        has_header = any(records.sides(tuple(cell.text for cell in row)) for row in rows[:_TITLE_ROWS])
        return 2.0 if has_header else (max(widths.values()) + widths.total()) / 2 / len(rows) if widths else 0.0

    # A tab is seldom a part of the text, so it wins a tie.
    fits = {name: fit(name) for name in dict.fromkeys(("tsv", likeliest, "semicolons", "csv", "pipes"))}
    best = max(fits, key=fits.__getitem__)
    return (best, min(1.0, fits[best])) if fits[best] else (likeliest, 0.0)


def _rows(text: str, separator: str, start: int) -> Iterator[Row]:
    """The `csv` module gives no positions, so cells are matched here, by the same rules."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *(?=[{mark}\n]|\Z)|([^{mark}\n]*))([{mark}\n]|\Z)')
    row: Row = []
    for match in cell.finditer(text, start):
        value = Passage.of(text, *match.span(2 if match[1] is None else 1))
        row.append(value.replaced((*quotes.span(), '"') for quotes in re.finditer('""', match[1] or "")))
        if match[3] != separator:
            if any(each.text.strip() for each in row):
                yield row
            row = []


def read(source: Source) -> Reading:
    if source.format == "pairs":
        pairs = (match for match in _PAIR.finditer(source.text) if match[0].strip() and match[0][0] != "#")
        return Reading(
            [
                records.card(Passage.of(source.text, *match.span(1)), Passage.of(source.text, *match.span(2)))
                for match in pairs
            ]
        )
    declared, start = headers(source.text)
    # A table pasted from a chat comes between fences.
    rows = [
        row for row in _rows(source.text, SEPARATORS[source.format], start) if len(row) > 1 or row[0].text[:3] != "```"
    ]
    _require_closed_quotes(rows, source)
    if declared.keys() - {"separator"} or source.text.startswith("#separator"):
        return Reading(list(_anki_notes(rows, declared, source)))
    return Reading(list(_cards(rows, source)))


def _require_closed_quotes(rows: list[Row], source: Source) -> None:
    last = source.text.rfind('"')
    for cell in (cell for row in rows for cell in row) if last >= 0 and source.format != "tsv" else ():
        if cell.text.startswith('"') and cell.offset(0) == last:
            raise ReadError("a quoted field is never closed; the file may be cut short", source.line(last))


def _anki_notes(rows: list[Row], declared: dict[str, str], source: Source) -> Iterator[Entry]:
    special = {
        int(at) - 1: key.split()[0] for key, at in declared.items() if key.endswith(" column") and at.strip().isdigit()
    }
    names = declared.get("columns", "").split(SEPARATORS[source.format])
    names = [name for at, name in enumerate(names) if at not in special and name]
    for row in rows:
        data = {name: row[at].text.strip() for at, name in special.items() if at < len(row)}
        values = [cell for at, cell in enumerate(row) if at not in special]
        first = row[0].offset(0)
        is_comment = row[0].text.startswith("#") and source.text[first - 1] != '"'
        if values and not is_comment:
            deck = tuple(filter(None, data.get("deck", "").split("::")))
            is_export = declared.get("markup") == "markdown"
            yield verbatim.anki_note(values, data, deck) if is_export else records.note(values, names, data, deck)


def _cards(rows: list[Row], source: Source) -> Iterator[Entry]:
    labels = [tuple(cell.text.strip() for cell in row) for row in rows[:_TITLE_ROWS]]
    header = next((at for at, names in enumerate(labels) if records.sides(names)), None)
    names = labels[header] if header is not None else ()
    rows = rows[header + 1 :] if header is not None else _without_titles(rows, source)
    front, back = records.sides(names) or _text_columns(rows[:_SAMPLE])
    width = len(names) or Counter(map(len, rows[:_SAMPLE])).most_common(1)[0][0]
    for row in rows:
        if tuple(cell.text.strip() for cell in row) == names:
            continue
        answer = row[back] if back < len(row) else None
        # An unquoted separator in the last column is a part of its text.
        if answer and back == width - 1 and any(cell.text.strip() for cell in row[width:]):
            answer = Passage.of(source.text, answer.offset(0), row[-1].span().end)
        others = {
            name: cell.text.strip()
            for at, (name, cell) in enumerate(zip(names, row, strict=False))
            if name and at not in (front, back)
        }
        yield records.card(row[front] if front < len(row) else row[0].cut(0, 0), answer, others)


def _without_titles(rows: list[Row], source: Source) -> list[Row]:
    """With no header, a title is known by the empty row under it, and a comment by its `#`."""
    first = next((at for at, row in enumerate(rows) if sum(bool(cell.text.strip()) for cell in row) > 1), 0)
    between = source.text[rows[first - 1][0].span().end : rows[first][0].offset(0)] if first else ""
    kept = rows[first:] if between.count("\n") > 1 else rows
    names = [cell.text.strip().lower() for cell in kept[0]] if kept else []
    if (
        len(names) > 1
        and names[0] in ("term", "question", "front")
        and names[1] in ("tags", "source", "sources", "aliases")
    ):
        raise ReadError("the header has no column for the definition", source.line(kept[0][0].offset(0)))
    return [row for row in kept if len(row) > 1 or row[0].text[0] != "#"]


def _text_columns(rows: list[Row]) -> tuple[int, int]:
    """With no header that says so, the sides are the first two columns of words."""
    width = max(map(len, rows), default=0)
    columns = [[row[at].text for row in rows if at < len(row) and row[at].text.strip()] for at in range(width)]
    filled = [at for at, cells in enumerate(columns) if cells]
    worded = [at for at in filled if sum(not _NUMERIC.fullmatch(cell) for cell in columns[at]) > len(columns[at]) / 2]
    usual = Counter(sum(bool(cell.text.strip()) for cell in row) for row in rows).most_common(1)
    if width < 2:
        raise NotNotes("its rows have one column")
    if usual[0][0] > 3 or (
        len(rows) > 10 and len(worded) < 2 and (len(filled) > 2 or not any(" " in cell for cell in columns[0]))
    ):
        raise NotNotes("it is a table of data; name two columns `term` and `definition` to have it read")
    first, second, *_ = worded if len(worded) > 1 else filled if len(filled) > 1 else (0, 1)
    return first, second
