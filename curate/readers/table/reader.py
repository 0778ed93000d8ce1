"""Finds a table's separator, rows and header, and makes an entry of each row."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from curate.model.entry import AnkiNote, Entry, SyntaxSlip
from curate.model.errors import ReadError
from curate.model.interruption import interruptible
from curate.model.passage import Passage, Span
from curate.model.patterns import lazy
from curate.readers import columns, records
from curate.readers.anki import text as anki
from curate.readers.anki.note import note
from curate.readers.anki.sides import has_masks
from curate.readers.names import Names, typed
from curate.readers.source import Reading, SourceText
from curate.readers.table import SEPARATORS

_ANKI_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_EXCEL = lazy(r'"?sep=(.)[^\n]*\n?', re.IGNORECASE)
_PAIR = lazy(r"(?m)^([^\n]+?)(?:; | [-–—] |;|$)([^\n]*)")
_RULE = lazy(r" *(?::?-{3,}:?)? *")
_LINE = lazy(r"(?m)^[^\S\n]*\S.*")
_SWITCHED_OFF = lazy(r"# *\d*")
_ONLY_IN_DECKS = ("term", "question", "front")
_SAMPLE = 200
_TITLE_ROWS = 6
_PLAIN_WIDTH = 3

Row = list[Passage]


def declares_separator(text: str) -> bool:
    """Whether it starts as only a table does, for Anki or for Excel."""
    return anki.head(text).is_sure or bool(_EXCEL.match(text))


def guess(text: str, likeliest: str, names: Names) -> tuple[str, float]:
    """The format whose separator gives the most rows the same width, and that share of the rows."""
    head, excel = anki.head(text), _EXCEL.match(text)
    if written := excel[1] if excel else head.settings.get("separator", "").strip('"'):
        separator = _ANKI_NAMES.get(written.strip("\t,;| ").lower(), written[:1])
        # A spreadsheet may have saved the columns that the settings speak of with another separator.
        if separator in text[head.end :] or not any(key.endswith(" column") for key in head.settings):
            return next((name for name, each in SEPARATORS.items() if each == separator), likeliest), 1.0

    def fit(name: str) -> float:
        rows = list(islice(_rows(text, SEPARATORS[name], head.end), _SAMPLE))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if any(names.sides(_texts(row)) for row in rows[:_TITLE_ROWS]):
            return 2.0
        # Tabs and pipes are seldom a part of the text, so it is enough that they part the rows.
        is_rare = name == "tsv" or (name == "pipes" and len(rows) > _TITLE_ROWS)
        alike = widths.total() if is_rare and widths.total() > len(rows) * 0.9 else max(widths.values(), default=0)
        return (alike + widths.total()) / 2 / len(rows) if widths else 0.0

    # A tab wins a tie.
    fits = {name: fit(name) for name in dict.fromkeys(("tsv", likeliest, "semicolons", "csv", "pipes"))}
    best = max(fits, key=fits.__getitem__)
    return (best, min(1.0, fits[best])) if fits[best] else (likeliest, 0.0)


def _rows(text: str, separator: str, start: int, has_comments: bool = False) -> Iterator[Row]:
    """The `csv` module gives no positions, so cells are matched here, by the same rules. A comment is one cell."""
    mark, comment = re.escape(separator), r"(?<![^\n])#[^\n]*|" if has_comments else ""
    cell = re.compile(rf'(?: *"((?:[^"]|"")*+)" *(?=[{mark}\n]|\Z)|({comment}[^{mark}\n]*))([{mark}\n]|\Z)')
    row: Row = []
    for match in interruptible(cell.finditer(text, start)):
        value = Passage.of(text, *match.span(2 if match[1] is None else 1))
        row.append(value.replaced((*quotes.span(), '"') for quotes in re.finditer('""', match[1] or "")))
        if match[3] != separator:
            if any(each.text.strip() for each in row):
                yield row
            row = []


def _texts(row: Row) -> tuple[str, ...]:
    return tuple(cell.text.strip() for cell in row)


def read(source: SourceText) -> Reading:
    if source.format == "pairs":
        pairs = (match for match in _PAIR.finditer(source.text) if match[0].strip() and match[0][0] != "#")
        return Reading(
            [
                records.card(Passage.of(source.text, *match.span(1)), Passage.of(source.text, *match.span(2)))
                for match in pairs
            ]
        )
    head, excel, separator = anki.head(source.text), _EXCEL.match(source.text), SEPARATORS[source.format]
    rows = list(_rows(source.text, separator, excel.end() if excel else head.start, bool(head.settings)))
    # A table pasted from a chat comes between fences.
    rows = [row for row in rows if len(row) > 1 or row[0].text[:3] != "```"]
    notes = [row for row in rows if not anki.is_comment(row, source)] if head.settings else rows
    _require_closed_quotes(notes, source)
    # Anki quotes all that needs it in the files that it writes, which are those with GUIDs.
    joined = {} if "guid column" in head.settings else _joined_by_quotes(notes, source)
    slips = tuple(_stray_quote(notes[at], source) for at in joined)
    if head.settings:
        return Reading(list(anki.notes(rows, head.settings, separator, source)), slips=slips)
    # Most programs that write tabs know no quoting. With other separators, the quotes may be meant.
    if source.format == "tsv":
        rows = [line for at, row in enumerate(rows) for line in joined.get(at, [row])]
    return Reading(list(interruptible(_cards(rows, source))), slips=slips)


def _joined_by_quotes(rows: list[Row], source: SourceText) -> dict[int, list[Row]]:
    """The rows in which two quotes enclose what would be whole rows without them, and those rows."""
    separator, text = SEPARATORS[source.format], source.text
    # In prose, a space follows a comma or a semicolon.
    divider = re.compile("\t" if separator == "\t" else rf"{re.escape(separator)}(?! )")
    widest, quotes, found = max([2, *map(len, rows)]), text.count('"'), {}
    for at, row in enumerate(rows):
        if not any(separator in cell.text and ("\n" in cell.text or len(row) == 1) for cell in row):
            continue
        start, end = text.rfind("\n", 0, row[0].offset(0)) + 1, text.find("\n", row[-1].span().end)
        lines = []
        for line in _LINE.finditer(text, start, len(text) if end < 0 else end):
            cuts = [line.start() - 1, *(mark.start() for mark in divider.finditer(text, *line.span())), line.end()]
            lines.append([Passage.of(text, cut + 1, following) for cut, following in pairwise(cuts)])
        # Where quoting is in use, two lines that each have a comma are likelier to be one answer.
        is_meant = separator != "\t" and len(lines) < 3 and quotes > 2
        if not is_meant and all(1 < len(line) <= widest and line[0].text.strip() for line in lines):
            found[at] = lines
    return found


def _stray_quote(row: Row, source: SourceText) -> SyntaxSlip:
    cell = next(cell for cell in row if SEPARATORS[source.format] in cell.text)
    start, end = cell.span()
    message = f"this quote runs to the one on line {source.line(end)}, which makes one field of all between them"
    return SyntaxSlip(
        Span(start - 1, start), message, 'put the field in quotes, and write each quote inside it as `""`'
    )


def _require_closed_quotes(rows: list[Row], source: SourceText) -> None:
    last = source.text.rfind('"')
    for cell in (cell for row in rows for cell in row) if last >= 0 and source.format != "tsv" else ():
        if cell.text.startswith('"') and cell.offset(0) == last:
            raise ReadError("a quoted field is never closed; the file may be cut short", source.line(last))


def _cards(rows: list[Row], source: SourceText) -> Iterator[Entry]:
    names = source.conventions.names
    # A Markdown table has a rule under its header.
    rows = [row for row in rows if not all(_RULE.fullmatch(cell.text) for cell in row)]
    at = _header_row(rows, names)
    header = _texts(rows[at]) if at is not None else ()
    if header and header[0].lower() in _ONLY_IN_DECKS and all(map(names.label, filter(None, header[1:]))):
        raise ReadError("the header has no column for the definition", source.line(rows[at or 0][0].offset(0)))
    rows = [row for row in rows[at + 1 :] if _texts(row) != header] if at is not None else _without_titles(rows, source)
    cells = list(map(_texts, rows))
    front, back = columns.sides(header, cells, names)
    width = len(header) or Counter(map(len, rows)).most_common(1)[0][0]
    # An unquoted separator in the last column is a part of its text, unless tags are what follows it.
    runs_on = back == width - 1 and width not in columns.labels(cells)
    for row, texts in zip(rows, cells, strict=True):
        # Old versions of Anki export all types of note in one file, with no header.
        if not header and len(row) > _PLAIN_WIDTH and has_masks(texts):
            yield note(row, AnkiNote(texts), {}, names=names)
            continue
        answer = row[back] if back < len(row) else None
        if answer and runs_on and any(texts[width:]) and source.text[answer.span().end] != '"':
            answer = Passage.of(source.text, answer.offset(0), row[-1].span().end)
        others = {
            name: text if names.is_text(name) else typed(text)
            for at, (name, text) in enumerate(zip(header, texts, strict=False))
            if name and at not in (front, back)
        }
        yield records.card(row[front] if front < len(row) else row[0].cut(0, 0), answer, others, names=names)


def _header_row(rows: list[Row], names: Names) -> int | None:
    """The row that names the sides, or else the first below any title, if it plainly names its columns."""
    top = list(map(_texts, rows[:_SAMPLE]))
    named = next((at for at, row in enumerate(top[:_TITLE_ROWS]) if names.sides(row)), None)
    first = next((at for at, row in enumerate(top[:_TITLE_ROWS]) if sum(map(bool, row)) > 1), None)
    if named is None and first is not None and columns.is_header(top[first], top[first + 1 :], names):
        return first
    return named


def _without_titles(rows: list[Row], source: SourceText) -> list[Row]:
    """The rows of a table with no header, without its `#` comments and any title above an empty row."""
    opening = list(takewhile(lambda row: row[0].text.startswith("# "), rows))
    # Among the opening comments, one that describes the columns may hold their separator.
    described = [row for row in opening[1:] if len(opening[0]) == 1 and row[0].text.count(": ") == 1]
    rows = [row for row in opening if row not in described] + rows[len(opening) :]
    first = next((at for at, row in enumerate(rows) if sum(bool(cell.text.strip()) for cell in row) > 1), 0)
    between = source.text[rows[first - 1][0].span().end : rows[first][0].offset(0)] if first else ""
    kept = rows[first:] if between.count("\n") > 1 else rows
    return [row for row in kept if not _is_comment(row)]


def _is_comment(row: Row) -> bool:
    """A line of text, or a numbered row that was switched off. On a plain card, `#` may be the front."""
    return row[0].text.startswith("#") if len(row) == 1 else len(row) > 2 and bool(_SWITCHED_OFF.fullmatch(row[0].text))
